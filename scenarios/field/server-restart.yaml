# The fault: the server restarts from tick 0, and clients ignore its snapshots as old, or take the
# old server's packets for new. The slow spell keeps a second's worth of old packets in flight, both
# ways, until well after the new connection is up.
duration: 12s
netcode: {input_slack: 2}
network: {rtt: 80ms, jitter: 1ms, jitter_reorders: on}
clients: [{count: 2, script: roam}]
events:
  - {at: 4800ms, for: 200ms, network: {latency: 1500ms}}
  - {at: 5s, do: restart_server}
gates:
  - refused.unreadable >= 12
  - sessions.reconnects <= 1
  - recovery.time.max <= 1s
  - interpolation.mismatched <= 0
