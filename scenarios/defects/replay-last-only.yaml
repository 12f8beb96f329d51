# A replay that does not accumulate leaves the body short, so the next snapshot corrects it again.
duration: 10s
network: {rtt: 100ms}
clients:
  - {name: player, script: roam}
defects: [replay_last_only]
gates:
  - prediction.error.max <= 1mm
  - corrections.cause.simulation <= 0
  - corrections.cause.input_lost <= 0
  - corrections.cause.input_late <= 0
expect: [prediction.error.max, corrections.cause.simulation]
