# One player leaves before the last has ever heard it. The first has started, and the last must not
# wait for the leaver's hello for ever.
game: duel
model: rollback
duration: 20s
warmup: 10s
network: {latency: 20ms}
clients: [{name: first}, {name: leaver}, {name: last}]
events:
  - {at: 0, for: 500ms, clients: last, network: {down: {loss: 100%}}}
  - {at: 200ms, clients: leaver, do: leave}
gates:
  - stalls.share <= 1%
