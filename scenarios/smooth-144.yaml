# 144 frames a second on a jittery link. To see it break, run with
#   --set netcode.interpolation_delay=0 --set netcode.max_extrapolation=0
duration: 30s
netcode: {frame_rate: 144}
network: {rtt: 150ms, jitter: 20ms}
clients: [{name: runner, count: 4, script: roam}]
gates:
  - interpolation.discontinuities <= 0
  - interpolation.frozen <= 0
  - interpolation.warp.max <= 6%
