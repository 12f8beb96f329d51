# One peer's hash table holds the players in another order, so their inputs are mixed up.
game: duel
model: lockstep
duration: 10s
warmup: 0
network: {latency: 50ms}
clients: [{name: peer, count: 2, script: spar}]
defects: [unordered_iteration]
expect: [desync]
