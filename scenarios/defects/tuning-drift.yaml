# Physics that differ by 2% give a small correction with almost every snapshot.
duration: 10s
network: {rtt: 100ms}
clients:
  - {name: player, script: roam}
defects: [tuning_drift]
gates:
  - prediction.error.max <= 1mm
  - corrections.cause.simulation <= 0
  - corrections.cause.input_lost <= 0
  - corrections.cause.input_late <= 0
expect: [prediction.error.max, corrections.cause.simulation]
