# The fault: a margin fitted to the usual ping misses inputs at every spike, as when Wi-Fi scans.
# `auto` slack learns the spikes from the first one, and pays for them with about 100 ms of input
# latency. To see the trade, `laglab compare` this file with --vary netcode.input_slack=auto,1
duration: 30s
warmup: 4s
network: {latency: 40ms}
clients: [{script: roam}]
events:
  - {at: 1s, for: 200ms, every: 2s, network: {latency: 120ms}}
gates:
  - inputs.missed <= 0
  - corrections.count <= 0
  - inputs.latency.mean <= 160ms
