# The fault: with several snapshots in flight, reordered and their acknowledgements lost, a delta is
# applied to another baseline than the one that it was made from. Every run compares each decoded
# snapshot with the one sent, and raises `snapshot_mismatch`. The gates add that this is not won by
# refusing snapshots, or by sending them in full.
duration: 30s
network:
  rtt: 300ms       # six send intervals
  reorder: 20%
  duplicate: 5%
  up: {loss: 50%}
room: {slots: 8, bots: roam}
clients: [{count: 2, script: roam}]
gates:
  - snapshots.rate >= 14Hz
  - snapshots.bytes.mean <= 80B
  - interpolation.error.p50 <= 3cm
