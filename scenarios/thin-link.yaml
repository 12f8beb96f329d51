# A narrow, damaged link whose capacity collapses for a second every ten, and a scripted route.
duration: 60s
network:
  latency: 25ms
  jitter: 4ms
  distribution: pareto
  corrupt: 1%
  mtu: 1200
  rate: 256kbit/s
  queue: 100ms
clients:
  - name: patrol
    loop: on
    script:
      - {for: 2s, forward: 1}
      - {for: 1s, forward: 1, yaw: 90deg, jump: on}
      - {for: 2s, forward: 1, yaw: 180deg}
      - {for: 1s, strafe: 1, yaw: 180deg}
events:
  - {at: 5s, for: 1s, every: 10s, network: {up: {rate: 12kbit/s}}}
gates:
  - link.up.dropped.queue > 0
  - prediction.error.p95 <= 1cm
  - corrections.snaps <= 0
