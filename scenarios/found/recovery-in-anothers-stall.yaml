# Found by laglab hunt. Peer a's fault ends just before b freezes, and a has to wait for b. That wait
# was once counted as a's recovery, which then took 1.6 s.
game: duel
model: rollback
duration: 6s
warmup: 500ms
seed: 45
netcode: {input_delay: 0}
clients:
  - {name: a, script: spar}
  - {name: b}
events:
  - {at: 500ms, for: 1.42s, clients: a, network: {loss: 0.5%, burst: 5}}
  - {at: 1.93s, for: 1.55s, clients: b, do: stall}
gates:
  - recovery.time.max <= 500ms
