# Prediction is exact until the round restarts, and wrong ever after. The restart itself costs
# one correction.
duration: 10s
network: {rtt: 100ms}
clients:
  - {name: player, script: roam}
events:
  - {at: 5s, do: restart_round}
defects: [stale_input_buffer]
gates:
  - prediction.error.max <= 1mm
  - corrections.count <= 1
  - inputs.missed <= 0
expect: [prediction.error.max, corrections.count]
