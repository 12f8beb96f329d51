# The fault: after the latency steps up and back, the interpolation buffer stays too long, or runs
# dry on its way back. The run is judged from the step down: nothing is drawn past its newest
# snapshot. The slow spell is remembered for 10 s and given back in 2 more, so the delay is at its
# 75 ms for over half of the 26 s.
duration: 36s
warmup: 10s
network: {latency: 40ms}
clients: [{count: 2, script: roam}]
events:
  - {at: 5s, for: 5s, network: {latency: 140ms}}
gates:
  - interpolation.extrapolated <= 0
  - interpolation.discontinuities <= 0
  - interpolation.warp.max <= 6%
  - interpolation.delay.p50 <= 77ms
