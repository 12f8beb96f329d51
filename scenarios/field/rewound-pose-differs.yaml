# The fault: the server rewinds to a whole tick, or by its own guess of the latency, so shots at the
# edge of a moving target miss. `edge_shot` aims 2.5 cm inside the edge, which a runner covers in
# 3 ms. Control: --set netcode.lag_compensation=off
duration: 30s
netcode: {snapshot_rate: 30, input_slack: 1, frame_rate: 144}
level: {size: 20m}
rules: {teams: 2, respawn: 100ms}
clients:
  - {name: shooter, script: edge_shot}
  - {name: target, script: roam}
matrix:
  network.rtt: [0, 35ms, 90ms]
gates:
  - {check: shots.hit >= 5, clients: shooter}
  - {check: shots.clamped <= 0, clients: shooter}
  - {check: shots.disagreed <= 0, clients: shooter}
