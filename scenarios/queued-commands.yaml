# Quake's way: commands go up in batches, 20 messages a second, and run as they come.
# Jitter then costs nothing, because no command has a deadline of its own.
duration: 60s
netcode: {input_mode: queue, input_rate: 20}
network: {latency: 40ms, jitter: 20ms}
clients:
  - {name: player, count: 4, script: roam}
gates:
  - prediction.error.max <= 0
  - bandwidth.up.wire <= 1.3kB/s
