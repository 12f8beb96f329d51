# cmake -B build && cmake --build build && laglab run scenario.yaml --allow-code
# Add --set model.settings.input_delay=1 to see a gate fail.
name: cpp-netcode
model:
  plugin: build/netcode.so
  settings: {input_delay: 6}
duration: 20s
clients: 3
network: {latency: 40ms, jitter: 10ms, loss: 5%}
gates:
  - stalls.share <= 1%
  - inputs.latency.p99 <= 120ms
  - bandwidth.up.wire <= 6kB/s
  - custom.inputs_sent.p99 <= 10
