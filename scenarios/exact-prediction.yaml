# With no loss or jitter, prediction is exact from the first tick, whatever the round trip.
# Any error here is a bug in the netcode or the mover.
duration: 60s
warmup: 0
clients:
  - {name: local, script: strafe_jump}
  - {name: near, script: strafe_jump, network: {rtt: 50ms}}
  - {name: far, script: strafe_jump, network: {rtt: 250ms}}
  - {name: walls, script: wall_hug, network: {rtt: 250ms}}
gates:
  - prediction.error.max <= 0
  - corrections.count <= 0
  - inputs.missed <= 0
