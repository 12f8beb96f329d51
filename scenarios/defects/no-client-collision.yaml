# The client runs into a box that it does not know of, and the server pulls it back out.
duration: 10s
network: {rtt: 100ms}
clients:
  - {name: player, script: random}
level: {size: 16m}
defects: [no_client_collision]
gates:
  - prediction.error.max <= 1mm
  - corrections.count <= 0
  - inputs.missed <= 0
expect: [prediction.error.max, corrections.count]
