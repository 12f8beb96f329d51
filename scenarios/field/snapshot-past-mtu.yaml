# The fault: a snapshot outgrows the MTU, and the channel blocks without a word. Here it goes in 3
# fragments, so 5% loss costs 1 - 0.95^3 = 14% of snapshots, and the next one takes a lost one's
# place. With --set netcode.mtu=1200B they are dropped instead, and the run says so.
duration: 60s
netcode: {interest: off}
network: {rtt: 60ms, mtu: 100B, down: {loss: 5%}}
room: {slots: 44, bots: roam}
clients: [{script: roam}]
gates:
  - snapshots.fragments.p50 >= 3
  - snapshots.fragments.p95 <= 3
  - snapshots.lost >= 11%
  - snapshots.lost <= 18%
  - snapshots.gap.max <= 500ms
  - link.down.dropped.mtu <= 0
