# The fault: the game hitches just after a button press, and the action is lost, or is repeated on
# every tick that the hitch covers. Messages go on every third tick, so a press is often still
# unsent when the machine freezes. The two periods differ, so hitch and press meet in every phase.
# Control: --set netcode.late_presses=off
duration: 60s
netcode: {input_rate: 20, input_slack: 0}
network: {rtt: 60ms}
clients:
  - {loop: on, script: [{for: 250ms, forward: 1, jump: on}, {for: 250ms, forward: -1, jump: on}]}
events:
  - {at: 3s, for: 100ms, every: 510ms, do: stall}
gates:
  - actions.pressed >= 230
  - actions.lost <= 0
