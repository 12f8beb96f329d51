# Prediction is exact and nothing is corrected, yet the body flickers: the fault is in the drawing.
duration: 10s
network: {rtt: 100ms}
clients:
  - {name: player, script: roam}
defects: [snap_back_frame]
gates:
  - prediction.error.max <= 1mm
  - corrections.count <= 0
  - interpolation.discontinuities.drawing <= 0
expect: [interpolation.discontinuities.drawing]
