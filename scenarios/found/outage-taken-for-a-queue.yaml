# Found by laglab hunt. The last snapshot before the outage is first acknowledged after it. The server
# took that for a long queue and sent hardly any snapshots, so recovery took 1.6 s.
game: swarm
duration: 5s
warmup: 500ms
seed: 107531
rules: {units: 16}
network: {latency: 30ms, jitter: 5ms, loss: 0.1%}
clients: [{name: b}]
events:
  - {at: 680ms, for: 1.88s, network: {loss: 100%}}
gates:
  - recovery.time.max <= 200ms
