# Repeating inputs helps only if the copies have time to arrive. At 20% uplink loss, two ticks of
# slack give each input three chances, so 0.2^3 = 0.8% are missed.
# Try --set netcode.input_slack=0: redundancy then buys nothing, and 20% are missed.
duration: 10min
netcode: {redundancy: 8, input_slack: 2}
network:
  latency: 40ms
  up: {loss: 20%}
clients:
  - {name: player, script: roam}
gates:
  - inputs.missed >= 0.6%
  - inputs.missed <= 1%
