# People come and go, machines freeze, and the server restarts. Everybody is soon in step again.
duration: 60s
network: {rtt: 80ms, jitter: 5ms, loss: 1%}
room: {slots: 6, bots: fight}
clients:
  - {name: regular, count: 2, script: fight}
  - {name: late, script: fight, join: 10s}
  - {name: rude, script: fight}
  - {name: fan, spectator: on}
events:
  - {at: 5s, for: 8s, clients: regular-1, do: disconnect}
  - {at: 15s, clients: rude, do: kick}
  - {at: 20s, for: 2s, clients: late, do: stall}
  - {at: 25s, for: 1s, do: stall_server}
  - {at: 30s, do: restart_round}
  - {at: 40s, for: 3s, do: restart_server}
  - {at: 50s, clients: regular-2, do: leave}
gates:
  - recovery.time.max <= 1s
  - sessions.slots_lost <= 1    # only to the server's restart
