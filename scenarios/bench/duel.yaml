# The benchmark's peers: an hour of rollback with checksums on.
name: duel-hour
game: duel
model: rollback
duration: 1h
clients: 2
network: {latency: 50ms, loss: 5%}
gates:
  - rollback.depth.mean <= 3.1
  - bandwidth.up.payload <= 1020B/s
