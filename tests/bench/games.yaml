# Ten minutes of random play, for timing each game under each model.
duration: 600s
network: {latency: 50ms, loss: 5%}
clients: 2
