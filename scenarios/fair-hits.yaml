# Lag compensation: the server casts each shot at what its shooter saw. For the control, run
#   laglab compare scenarios/fair-hits.yaml --vary netcode.lag_compensation=on,off --metric shots
duration: 30s
netcode: {snapshot_rate: 60, input_slack: 1}
network: {rtt: 80ms}
rules: {teams: 2}
clients: [{name: fighter, count: 6, script: fight}]
gates:
  - shots.fired >= 20
  - shots.clamped <= 0
  - shots.disagreed < 1%
  - events.lost <= 0
