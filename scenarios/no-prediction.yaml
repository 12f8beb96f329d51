# What prediction buys: without it, a press takes a whole round trip and more to reach the screen.
# Try --set netcode.prediction=on, which makes the response immediate and so fails this gate.
duration: 30s
netcode: {prediction: off}
network: {rtt: 100ms}
clients:
  - {name: player, script: roam}
gates:
  - inputs.response.p50 >= 100ms
