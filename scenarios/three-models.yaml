# One game and one network under each model:
#   laglab compare scenarios/three-models.yaml --vary model=authoritative,lockstep,rollback
game: duel
duration: 30s
clients: 2
network: {latency: 40ms, jitter: 5ms, loss: 2%}
gates:
  - inputs.missed <= 1%
