# laglab run scenario.yaml --allow-code
# Add --set model.settings.bug=skip_replay to see the gates catch a bug.
name: js-netcode
model:
  command: [node, netcode.js]
  settings: {bug: none}
duration: 20s
clients: 4
network: {latency: 50ms, jitter: 10ms, loss: 5%}
gates:
  - prediction.error.max <= 1mm
  - corrections.count == 0
  - interpolation.error.p99 <= 50cm
  - bandwidth.down.wire <= 3kB/s
  - custom.replayed.p99 <= 15
