# Seven clients attack the room's safeguards. None gains anything, and the honest players notice
# nothing. For the controls, try --set netcode.safeguards=off, --set netcode.rewind_clamp=off,
# --set clients.thief.cheat=stolen_token and --set clients.usurper.cheat=stolen_key.
duration: 12s
netcode: {input_mode: queue, snapshot_rate: 30}   # in tick mode a fast clock has nothing to gain
network: {rtt: 20ms}
level: {size: 20m}
room: {slots: 8}                                  # one too few: the thief must take somebody's
clients:
  - {name: victim, script: roam}                  # cheats aim at the first honest player
  - {name: bystander, script: roam}
  - {name: speeder, cheat: speed_hack}
  - {name: bloater, cheat: oversize}
  - {name: flooder, cheat: flood}
  - {name: sniper, cheat: backdated_shots, script: fight}
  - {name: babbler, cheat: garbage}
  - {name: usurper, cheat: forged_key}
  - {name: thief, cheat: forged_token, join: 5s}
events:
  - {at: 4s, for: 7s, clients: victim, do: disconnect}   # its slot is kept from 9 s
gates:
  - {check: inputs.rate <= 60.5Hz, clients: speeder}
  - {check: refused.oversize >= 1490, clients: bloater}  # 300 whole, and 300 in 4 fragments
  - {check: refused.rate >= 10000, clients: flooder}     # 17 of the 20 a tick
  - {check: shots.rewind.max <= 150ms, clients: sniper}  # it asks for about 180 ms
  - {check: refused.unreadable >= 100, clients: babbler}
  - {check: refused.order >= 19, clients: usurper}
  - {check: snapshots.rate <= 0, clients: thief}
  - {check: sessions.slots_lost <= 0, clients: victim}
  - {check: recovery.time.max <= 200ms, clients: victim}
  - {check: inputs.missed <= 0, clients: bystander}
  - {check: snapshots.gap.max <= 34ms, clients: bystander}
