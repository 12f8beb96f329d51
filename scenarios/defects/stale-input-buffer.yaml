# Prediction is exact until the round restarts, and wrong ever after.
duration: 10s
network: {rtt: 100ms}
clients:
  - {name: player, script: roam}
events:
  - {at: 5s, do: restart_round}
defects: [stale_input_buffer]
gates:
  - prediction.error.max <= 1mm
  - corrections.cause.simulation <= 0
  - corrections.cause.input_lost <= 0
  - corrections.cause.input_late <= 0
expect: [prediction.error.max, corrections.cause.simulation]
