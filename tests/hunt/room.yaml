# The room that hunt.sh adds faults to.
duration: 8s
warmup: 1s
network: {latency: 30ms, jitter: 5ms, loss: 1%}
clients: [{name: a}, {name: b}]
gates:
  - recovery.time.max <= 1s
