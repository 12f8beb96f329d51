# The fault: only changes are sent, the last one before an entity comes to rest is lost, and the
# client draws it in the wrong place for ever. Here deltas are against what the client has
# acknowledged, so the change is repeated until it arrives. Frames are judged from 0.5 s after that.
duration: 7s
warmup: 4500ms
network: {rtt: 80ms}
clients:
  - {name: mover, script: [{for: 2500ms}, {for: 600ms, forward: 1}]}
  - {name: watcher, script: idle}
events:
  - {at: 2900ms, for: 1100ms, clients: watcher, network: {down: {loss: 100%}}}
gates:
  - {check: interpolation.error.max <= 2.2cm, clients: watcher}   # the rounding of a position
