# Without replay, every snapshot drags the body back by a round trip.
duration: 10s
network: {rtt: 100ms}
clients:
  - {name: player, script: roam}
defects: [no_replay]
gates:
  - prediction.error.max <= 1mm
  - corrections.cause.simulation <= 0
  - corrections.cause.input_lost <= 0
  - corrections.cause.input_late <= 0
expect: [prediction.error.max, corrections.cause.simulation]
