# Found by laglab hunt. Peer b hears a, starts, and drops it, while a has yet to hear b. Nobody used
# to tell a, which waited for ever (never_joined). It should play on alone, as any dropped peer does.
game: duel
model: lockstep
duration: 3s
warmup: 0s
seed: 150
netcode: {input_delay: 3, timeout: 366ms}
network: {latency: 20ms}
clients:
  - {name: a, script: spar}
  - {name: b}
events:
  - {at: 20ms, for: 500ms, clients: a, do: disconnect}
gates:
  - peers.dropped >= 1
