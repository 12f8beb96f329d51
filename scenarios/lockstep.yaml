# Four players in lockstep, one of them far away. `auto` delay hides the worst link from everybody.
game: bomber
model: lockstep
duration: 20s
network: {latency: 20ms, jitter: 5ms, loss: 1%}
clients:
  - {name: near, count: 3, script: battle}
  - {name: far, script: battle, network: {latency: 90ms}}
gates:
  - stalls.share <= 1%
  - inputs.response.p50 <= 200ms
  - prediction.error.max <= 0
