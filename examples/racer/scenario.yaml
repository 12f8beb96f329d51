# Your own game on laglab's netcode. In this folder:
#   cmake -B build && cmake --build build
#   laglab run scenario.yaml --allow-code
name: racer
game:
  plugin: build/libracer.so
  settings: {top_speed: 40}
duration: 60s
network: {latency: 40ms, jitter: 5ms, loss: 2%}
clients:
  - {name: driver, count: 3, script: race}
  - {name: novice, script: random}
gates:
  - prediction.error.p99 <= 1cm
  - bandwidth.down.wire <= 2kB/s
