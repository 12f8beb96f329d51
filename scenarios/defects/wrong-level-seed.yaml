# The handshake compares the level's hash, so a client with another level never gets to play.
duration: 3s
network: {rtt: 100ms}
clients:
  - {name: player, script: roam}
defects: [wrong_level_seed]
expect: [level_mismatch]
