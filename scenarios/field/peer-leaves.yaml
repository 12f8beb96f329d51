# One of three peers leaves just after its link to one of the others has failed, so the two who stay
# hold different numbers of its inputs. They and the spectator must apply the departure on the same
# tick; any difference would fail the run as a desync.
game: duel
model: rollback
duration: 15s
network: {latency: 40ms, loss: 5%}
clients: [{name: stays, count: 2}, {name: goes}, {name: fan, spectator: on}]
events:
  - {at: 7900ms, for: 300ms, clients: stays-2, network: {down: {loss: 100%}}}
  - {at: 8s, clients: goes, do: leave}
gates:
  - {check: peers.dropped == 1, clients: stays}
  - stalls.length.max <= 1s
