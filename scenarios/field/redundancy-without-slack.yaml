# The fault: inputs are repeated in every message, yet just as many are missed, because the copies
# arrive after their tick has run. Only redundancy and slack together help: five chances at 20% loss
# leave 0.2^5 = 0.03%. With --set netcode.redundancy=1 or --set netcode.input_slack=0 it is 20%.
duration: 60s
netcode: {redundancy: 8, input_slack: 4}
network: {rtt: 80ms, up: {loss: 20%}}
clients: [{script: roam}]
gates:
  - inputs.missed <= 0.3%
