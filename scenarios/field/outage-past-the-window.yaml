# An outage far longer than the rollback window, while inputs keep changing. Both peers must wait,
# and then confirm the same states; any difference would fail the run as a desync.
game: duel
model: rollback
duration: 20s
clients: 2
network: {latency: 40ms, jitter: 10ms}
events: [{at: 5s, for: 2s, every: 6s, network: {loss: 100%}}]
gates:
  - stalls.length.max >= 1.8s
  - rollback.depth.max <= 8
  - recovery.time.max <= 500ms
  - peers.dropped <= 0
