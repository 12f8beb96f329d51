# A strategy game under the authoritative model, which pays for every unit that moves.
game: swarm
duration: 10s
network: {latency: 40ms}
clients: [{name: commander, count: 2, script: command}]
gates:
  - bandwidth.down.wire <= 30kB/s
  - snapshots.gap.max <= 100ms
