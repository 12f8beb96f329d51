# The fault: an entity is idle for over half the range of the tick counter, so its next update looks
# older than its last and is dropped. The sleeper wakes at tick 40,200 and is measured from then
# until after the counter has wrapped. The small MTU cuts the watcher's messages into fragments,
# whose 14-bit counter wraps too.
duration: 1100s    # tick 65,536 is at 1092.3 s
warmup: 669s
netcode: {mtu: 32B, redundancy: 40}
network: {rtt: 100ms}
clients:
  - name: sleeper
    script: [{for: 670s}, {for: 1s, forward: 1}, {for: 421s, strafe: 1}, {for: 8s, forward: -1}]
  - {name: watcher, script: random}
gates:
  - {check: interpolation.error.max <= 10cm, clients: watcher}
  - {check: interpolation.frozen <= 0, clients: watcher}
  - {check: link.up.sent >= 60000, clients: watcher}   # 25,860 messages, in about 3 fragments each
  - prediction.error.max <= 0
  - inputs.missed <= 0
  - snapshots.gap.max <= 51ms
