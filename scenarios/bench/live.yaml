# Run both simulated and live, to show that the two agree.
duration: 30s
network: {rtt: 100ms, jitter: 10ms, loss: 5%}
clients: [{name: runner, count: 10, script: roam}]
gates:
  - prediction.error.p99 <= 1cm
