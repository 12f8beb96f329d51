# The speed benchmark's room. ns-3 is timed on the same packet schedule, with no game.
duration: 600s
network: {latency: 50ms, loss: 5%}
clients:
  - {name: runner, count: 10, script: roam}
gates:
  - prediction.error.p99 <= 1cm
