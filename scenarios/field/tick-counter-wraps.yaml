# The fault: a 16-bit tick number wraps after 18 minutes, and ticks are skipped or run again.
# Every run checks that a tick runs once and an input at most once. The gates add that each input
# does run and that snapshots go on, on a link that mixes up numbers from both sides of the wrap.
duration: 1100s    # tick 65,536 is at 1092.3 s
warmup: 1085s
netcode: {input_slack: 7}
network: {rtt: 100ms, reorder: 10%, duplicate: 20%}
clients: 1
gates:
  - inputs.rate >= 59.9Hz
  - inputs.rate <= 60.1Hz
  - inputs.missed <= 0
  - prediction.error.max <= 0
  - snapshots.gap.max <= 300ms
  - sessions.reconnects <= 0
