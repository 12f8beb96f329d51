# Without replay, every snapshot drags the body back by a round trip.
duration: 10s
network: {rtt: 100ms}
clients:
  - {name: player, script: roam}
defects: [no_replay]
gates:
  - prediction.error.max <= 1mm
  - corrections.count <= 0
  - inputs.missed <= 0
expect: [prediction.error.max, corrections.count]
