# Release 0.1.0 wrote the results beside this file. They are never remade.
#   laglab run room.yaml --json detail.json
#   laglab compare room.yaml --seeds 2 --vary network.loss=0%,10% --set clients=1 --json study.json
#   laglab run room.yaml --seeds 2 --save-baseline baseline.json
duration: 3s
warmup: 1s
network: {rtt: 80ms, jitter: 5ms, loss: 5%}
clients: [{name: pair, count: 2, script: fight}]
events: [{at: 1.5s, for: 500ms, network: {loss: 100%}}]
gates: [rtt.mean <= 200ms, inputs.missed <= 1%]
