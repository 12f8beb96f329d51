# Two fighters under rollback. The depth is the 3 ticks of latency, and a little for the loss.
game: duel
model: rollback
clients: 2
network: {latency: 50ms, loss: 5%}
gates:
  - rollback.depth.mean <= 3.15
  - stalls.share <= 0.1%
  - bandwidth.up.payload <= 1020B/s
