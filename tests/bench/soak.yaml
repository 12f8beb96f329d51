# A week of play. Under the authoritative model each outage outlasts the timeout, and forces a reconnection.
duration: 168h
network: {rtt: 80ms, loss: 2%}
clients: 1
events:
  - {at: 1min, for: 7s, every: 5min, network: {loss: 100%}}
  - {at: 3min, for: 1s, every: 7min, do: stall}
