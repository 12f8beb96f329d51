# One peer scales movement by its own frame time, so its first late frame desyncs.
game: duel
model: lockstep
duration: 10s
warmup: 0
network: {latency: 50ms}
clients: [{name: peer, count: 2, script: spar}]
defects: [frame_time_leak]
expect: [desync]
