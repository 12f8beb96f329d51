# A browser game on a lossy link. TCP loses nothing, but each lost segment holds up everything behind
# it for more than a round trip. To see what that costs against datagrams:
#   laglab compare scenarios/websocket.yaml --vary network.transport=udp,websocket
duration: 60s
network: {rtt: 100ms, jitter: 3ms, loss: 2%, transport: websocket}
clients:
  - {name: browser, count: 2, script: roam}
gates:
  - snapshots.gap.max <= 1s
  - bandwidth.down.wire <= 4kB/s
