# A restore misses part of the state, so the first rollback after a move desyncs. With
# `--set model=lockstep` nothing is ever restored, and the mistake stays hidden.
game: duel
model: rollback
duration: 10s
warmup: 0
network: {latency: 50ms}
clients: [{name: peer, count: 2, script: spar}]
defects: [unsaved_state]
expect: [desync]
