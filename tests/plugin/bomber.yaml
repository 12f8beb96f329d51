# Played by bomber both built in and as a plug-in.
game: bomber
duration: 20s
network: {latency: 40ms, jitter: 10ms, loss: 5%}
clients: {count: 4, script: battle}
events: [{at: 10s, do: restart_round}]
