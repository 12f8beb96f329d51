#!/usr/bin/env bash
# Hunts for faults in the built-in netcode, in every game under every model, and prints each find.
# Usage: hunt.sh PROGRAM [SEEDS], where each of the 68 hunts takes SEEDS runs.
set -euo pipefail

program=$1
seeds=${2:-1500}
room=$(dirname "$0")/room.yaml
first_seed=1
status=0

declare -A scripts=([arena]=fight [bomber]=battle [duel]=spar [swarm]=command)

hunt() {
  local name=$1
  shift
  echo "== $game, $model, $name"
  "$program" hunt "$room" --timed-only --faults 1..3 --seed "$first_seed" --seeds "$seeds" --out - \
    --set "game=$game" --set "model=$model" "${settings[@]}" "$@" || status=$?
  first_seed=$((first_seed + seeds))
}

for game in arena bomber duel swarm; do
  for model in authoritative lockstep rollback; do
    players="{name: a, script: ${scripts[$game]}}, {name: b}"
    settings=(--set "clients=[$players]")
    [[ $game != swarm ]] || settings+=(--set rules.units=16)
    patient=(--set netcode.straggler=wait)
    case $model in
      authoritative) patient=() tuning=(--vary netcode.redundancy=1,3,8 --vary netcode.snapshot_rate=10,30) ;;
      lockstep) tuning=(--vary netcode.input_delay=auto,3) ;;
      rollback) tuning=(--vary netcode.max_rollback=2,8,30) ;;
    esac

    hunt "two players"
    hunt "a spectator" --set "clients=[$players, {name: fan, spectator: on}]"
    hunt "past the timeout" --fault-length 50ms..4s --set netcode.timeout=1s "${patient[@]}"
    hunt "from the start" --set warmup=0 --vary tick_rate=30,60,128 --vary netcode.mtu=64,200,1200 \
      "${tuning[@]}" --set "gates=[recovery.time.max <= 1.5s]"
    # TCP doubles its wait for each resend that is lost, so only outages may lose them.
    hunt "WebSocket" --fault-length 50ms..1s --set network.transport=websocket --set network.loss=0 \
      --fault-kinds link,outage,stall,disconnect --set "gates=[recovery.time.max <= 4s]"
    [[ $model != authoritative ]] || continue
    hunt "dropped peers" --set "clients=[$players, {name: c}, {name: fan, spectator: on}]" \
      --vary netcode.timeout=300ms..1500ms --set "gates=[stalls.length.max <= 4.5s]"
  done
done
exit "$status"
