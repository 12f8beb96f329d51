# A draw on one side only shifts every later one, so each jump has another height.
duration: 10s
network: {rtt: 100ms}
clients:
  - {name: player, script: roam}
defects: [rng_in_predicted_tick]
gates:
  - prediction.error.max <= 1mm
  - corrections.cause.simulation <= 0
  - corrections.cause.input_lost <= 0
  - corrections.cause.input_late <= 0
expect: [rng_draws, prediction.error.max, corrections.cause.simulation]
