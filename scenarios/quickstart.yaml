# Four players for a minute: three on ordinary broadband, and one on a phone.
duration: 60s

network:            # each client's link, in each direction
  latency: 30ms     # one way
  jitter: 5ms
  loss: 1%

clients:
  - {name: home, count: 3, script: roam}
  - {name: phone, script: strafe_jump, network: {preset: 4g}}

gates:              # each must hold for every client
  - prediction.error.p99 <= 1cm     # the prediction epsilon
  - inputs.missed <= 1%
  - snapshots.gap.p99 <= 200ms
  - bandwidth.down.wire <= 4kB/s
