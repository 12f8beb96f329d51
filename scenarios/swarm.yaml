# 800 units under lockstep cost no more bandwidth than 80, because only orders travel. Compare with
#   laglab compare scenarios/swarm.yaml --vary model=lockstep,authoritative
game: swarm
model: lockstep
duration: 15s
clients: 2
network: {latency: 40ms, loss: 1%}
gates:
  - inputs.missed <= 1%
