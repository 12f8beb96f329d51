# A predicted field is rounded on one side only. The link is perfect, so the simulation must take
# the blame, and the field must be named. Modelled on p4ss pull request 128.
name: field-one-sided-rounding
duration: 10s
clients:
  - {name: player, script: roam}
defects: [one_sided_rounding]
gates:
  - prediction.error.max <= 1mm
  - corrections.cause.simulation <= 0
  - corrections.cause.input_lost <= 0
  - corrections.cause.input_late <= 0
expect: [prediction.error.max, corrections.cause.simulation]
