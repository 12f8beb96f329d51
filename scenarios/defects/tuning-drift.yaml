# Physics that differ by 2% give a small correction with almost every snapshot.
duration: 10s
network: {rtt: 100ms}
clients:
  - {name: player, script: roam}
defects: [tuning_drift]
gates:
  - prediction.error.max <= 1mm
  - corrections.count <= 0
  - inputs.missed <= 0
expect: [prediction.error.max, corrections.count]
