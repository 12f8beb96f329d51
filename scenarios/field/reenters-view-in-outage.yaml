# The fault: a still entity leaves a client's view and comes back while the link is down. It has not
# changed, so it is never sent again, and stays invisible, or stays on as a ghost. The walker goes
# out and back through a crowd in each outage; the first is longer than the baselines that are
# kept, and the second shorter. Frames are judged once the link is back.
duration: 14s
warmup: 10s
netcode: {interest: 6m}
network: {rtt: 80ms}
level: {size: 30m}
room: {slots: 60, bots: idle}
clients:
  - {name: walker, loop: on, script: [{for: 600ms, forward: 1}, {for: 600ms, forward: -1}]}
events:
  - {at: 2s, for: 3s, network: {down: {loss: 100%}}}
  - {at: 8s, for: 1200ms, network: {down: {loss: 100%}}}
gates:
  - interpolation.mismatched <= 0
  - interpolation.error.max <= 3cm
