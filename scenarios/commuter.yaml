# A room on a bursty link, and one player on a train: a slow clock, a tunnel and a frozen app.
duration: 60s
network:
  latency: 50ms
  jitter: 10ms
  loss: 5%
  burst: 3
  duplicate: 1%
  reorder: 2%
  up: {loss: 10%}
clients:
  - {name: pack, count: 9, script: roam}
  - {name: train, script: strafe_jump, network: {preset: 4g}, clock_drift: -0.5%}
events:
  - {at: 20s, for: 2s, clients: train, network: {loss: 100%}}
  - {at: 40s, for: 500ms, clients: train, do: stall}
gates:
  - bandwidth.down.wire <= 4kB/s
  - {check: prediction.error.p95 <= 5cm, clients: pack}
  - {check: snapshots.gap.max >= 2s, clients: train}   # the tunnel must show
