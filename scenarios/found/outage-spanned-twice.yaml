# Found by laglab hunt. A reordered datagram waits out an outage, so two round trips in a row are long.
# The second was taken for a new route's, and the input delay went to 63 ticks.
game: arena
model: lockstep
duration: 6s
warmup: 1s
seed: 13415
netcode:
  timeout: 1s
  straggler: wait
network:
  latency: 1ms
  jitter: 1ms
clients:
  - {name: a, script: fight}
  - {name: b}
events:
  - {at: 1s, for: 3s, network: {latency: 20ms, reorder: 5%}}
  - {at: 1.1s, for: 2s, clients: b, network: {loss: 100%}}
gates:
  - recovery.time.max <= 500ms
  - peers.input_delay.max <= 30
