# A second genre on the same netcode. Prediction knows the crates and bombs near each player, so it
# is wrong only when another player's bomb lands in the way.
game: bomber
duration: 60s
rules: {round: 25s}
clients:
  - {name: local, count: 2, script: battle}
  - {name: far, count: 2, script: battle, network: {rtt: 150ms}}
gates:
  - prediction.error.p95 <= 0
  - corrections.count <= 10
  - bandwidth.down.wire <= 1.5kB/s
