# The fault: interpolation waits for the very next snapshot, so others freeze when it is lost, even
# though a later one is at hand. Here a frame is drawn across the gap, and the delay grows to cover
# such gaps. Control: --set netcode.interpolation_delay=50ms --set netcode.max_extrapolation=0
duration: 30s
network: {rtt: 150ms, jitter: 10ms, loss: 5%}
clients: [{count: 3, script: roam}]
gates:
  - interpolation.frozen <= 0
  - interpolation.extrapolated <= 2%
