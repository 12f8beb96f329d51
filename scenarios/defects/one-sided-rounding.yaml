# Rounding a velocity on one side looks harmless, and moves the body by millimetres each snapshot.
duration: 10s
network: {rtt: 100ms}
clients:
  - {name: player, script: roam}
defects: [one_sided_rounding]
gates:
  - prediction.error.max <= 1mm
  - corrections.cause.simulation <= 0
  - corrections.cause.input_lost <= 0
  - corrections.cause.input_late <= 0
expect: [prediction.error.max, corrections.cause.simulation]
