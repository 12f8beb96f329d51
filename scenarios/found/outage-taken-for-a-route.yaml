# Found by laglab hunt. An outage follows a small rise in latency. The one round trip that spans it was
# taken for the new route's, so the input delay went to 97 ticks and recovery took 1.6 s.
game: swarm
model: lockstep
duration: 7s
warmup: 500ms
seed: 207801
rules: {units: 16}
netcode: {timeout: 1s, straggler: wait, input_delay: auto}
clients:
  - {name: a, script: command}
  - {name: b}
events:
  - {at: 590ms, for: 3s, do: disconnect}
  - {at: 500ms, for: 3.88s, network: {latency: 50ms}}
gates:
  - recovery.time.max <= 500ms
  - peers.input_delay.max <= 30
