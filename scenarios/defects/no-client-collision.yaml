# The client runs into a box that it does not know of, and the server pulls it back out.
duration: 10s
network: {rtt: 100ms}
clients:
  - {name: player, count: 4, script: strafe_jump}
level: {size: 16m}
defects: [no_client_collision]
gates:
  - prediction.error.max <= 1mm
  - corrections.cause.simulation <= 0
  - corrections.cause.input_lost <= 0
  - corrections.cause.input_late <= 0
expect: [prediction.error.max, corrections.cause.simulation]
