# A fighter under the authoritative model. Its own moves are predicted exactly; only a blow that
# the server lands on it is corrected.
game: duel
duration: 30s
network: {latency: 40ms, loss: 2%}
clients: [{name: fighter, count: 2, script: spar}]
gates:
  - prediction.error.p50 <= 0
  - corrections.rate <= 1/s
