# A room of 200. Interest management and a byte budget keep each client's share small; compare with
#   --set netcode.interest=off --set netcode.budget=off
duration: 8s
netcode: {budget: 3kB/s}
network: {rtt: 60ms, loss: 1%}
room: {slots: 200, bots: roam}
clients: [{name: runner, count: 8, script: roam}]
gates:
  - bandwidth.down.payload <= 3kB/s
  - interpolation.error.p95 <= 10cm
