# Networks that are fine on average and bad in moments, and one given as a netem string.
duration: 32s
clients:
  - {name: wifi, script: roam, network: wifi}
  - {name: car, script: roam, network: lte}
  - {name: dish, script: roam, network: starlink}
  - {name: obstructed, script: roam, network: starlink_bad}
  - {name: lab, script: roam, network: {netem: delay 40ms 8ms distribution normal loss 1%}}
gates:
  - snapshots.gap.max <= 1s
  - {check: prediction.error.p95 <= 1cm, clients: [wifi, dish, lab]}
