/* Your netcode on laglab's network, as a shared library. docs/your-netcode.md is the guide.
 *
 * A node is the server, one client or one peer. It must read no clock, open no socket and keep
 * nothing in globals. Times are nanoseconds on the node's own clock, and distances are metres. */
#ifndef LAGLAB_NETCODE_H
#define LAGLAB_NETCODE_H

/* NOLINTBEGIN: this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LAGLAB_NETCODE_ABI 1

/* The server's address. A client's or a peer's is its place in the scenario, from 0. */
#define LAGLAB_SERVER (-1)

enum laglab_trait {
  LAGLAB_PEERS = 1,  /* there is no server, and each client has a link to every other */
  LAGLAB_PROMPT = 2, /* datagrams come as they arrive, not just before the next tick or wake */
  LAGLAB_KICKS = 4,  /* `event` carries out a kick */
  LAGLAB_ROUNDS = 8, /* `event` restarts the round */
  LAGLAB_TIMERS = 16 /* it calls `wake_at` */
};

enum laglab_event {
  LAGLAB_DISCONNECT, /* nothing leaves or reaches this client until LAGLAB_RECONNECT */
  LAGLAB_RECONNECT,
  LAGLAB_LEAVE,        /* this client may say goodbye, and is then stopped */
  LAGLAB_KICK,         /* to the server, or to each other peer */
  LAGLAB_RESTART_ROUND /* to the server, or to each peer */
};

enum laglab_report {
  LAGLAB_PRESSED,
  LAGLAB_PREDICTED,
  LAGLAB_SHOWN,
  LAGLAB_RAN,
  LAGLAB_RECONCILED,
  LAGLAB_TOOK,
  LAGLAB_PLACED,
  LAGLAB_DREW,
  LAGLAB_CHECKSUM,
  LAGLAB_FRAME,
  LAGLAB_RTT
};

/* Valid from `start` until `stop` returns. Its functions work only during a call to this node. */
typedef struct laglab_node laglab_node;
struct laglab_node {
  int32_t address;
  int32_t clients;
  int32_t is_spectator;
  uint32_t seed; /* for this node's own random choices */
  double tick_rate;
  int64_t now; /* kept up to date; the server's clock starts at 0, and a client's anywhere */
  int32_t input_count;
  const char* const* input_names;

  /* Copies up to 65,507 bytes. */
  void (*send)(const laglab_node*, int32_t to, const void* bytes, size_t size);
  /* Sets the node's one timer, in place of any earlier setting. It needs LAGLAB_TIMERS. */
  void (*wake_at)(const laglab_node*, int64_t time);
  /* The text of one of the scenario's `model.settings`, or null. */
  const char* (*setting)(const laglab_node*, const char* name);
  /* Adds to the metric custom.NAME. Add 0 at the start, so that a count of none is known. */
  void (*count)(const laglab_node*, const char* name, double amount);
  /* Adds a value of 0 or more to custom.NAME.mean, .p50, .p95, .p99 and .max. */
  void (*sample)(const laglab_node*, const char* name, double value);
  /* Ends the run as a failure. */
  void (*fail)(const laglab_node*, const char* message);
  /* Behind the observations below. */
  void (*report)(const laglab_node*, int32_t kind, const double* values, size_t count);
  void* host;
};

/* `self` is what `start` returned. Any function but `start` may be null. */
typedef struct laglab_netcode {
  uint32_t abi; /* LAGLAB_NETCODE_ABI */
  uint32_t traits;
  void* (*start)(const laglab_node* node);
  void (*receive)(void* self, int32_t from, const uint8_t* bytes, size_t size, int64_t arrival);
  /* At the tick rate. `number` counts from 0, and jumps after a stall. `input` has a value for each
   * of `input_names`, and is null for the server and for spectators. */
  void (*tick)(void* self, int64_t number, const double* input);
  void (*wake)(void* self);
  void (*event)(void* self, int32_t event, int32_t client);
  void (*stop)(void* self);
} laglab_netcode;

/* The one function that your library defines. */
__attribute__((visibility("default"))) const laglab_netcode* laglab_netcode_entry(void);

/* Observations. All are optional, and each brings its metrics. You choose the inputs' numbers,
 * which go up. Ticks are the server's, as `tick` numbers them. */

typedef struct laglab_pose {
  double x, y, z;
  uint32_t life; /* how often the body has respawned or teleported; lives are not compared */
} laglab_pose;

#define LAGLAB_REPORT(node, kind, ...)   \
  const double values[] = {__VA_ARGS__}; \
  (node)->report(node, kind, values, sizeof values / sizeof *values)
#ifdef __cplusplus
#define LAGLAB_REAL(whole) static_cast<double>(whole)
#else
#define LAGLAB_REAL(whole) ((double)(whole))
#endif

/* Client: the latest input is number `input`. laglab_predicted implies it. */
static inline void laglab_pressed(const laglab_node* node, int64_t input) {
  LAGLAB_REPORT(node, LAGLAB_PRESSED, LAGLAB_REAL(input));
}
/* Client: my body after this input, as I first predicted it. Replays are ignored. */
static inline void laglab_predicted(const laglab_node* node, int64_t input, laglab_pose at) {
  LAGLAB_REPORT(node, LAGLAB_PREDICTED, LAGLAB_REAL(input), at.x, at.y, at.z, LAGLAB_REAL(at.life));
}
/* Client: the screen now shows the effect of inputs up to this one. */
static inline void laglab_shown(const laglab_node* node, int64_t input) {
  LAGLAB_REPORT(node, LAGLAB_SHOWN, LAGLAB_REAL(input));
}
/* Server, or a peer of itself: the true body after this input, which was `missed` if it had not
 * come. */
static inline void laglab_ran(const laglab_node* node, int32_t client, int64_t input, int missed,
                              laglab_pose at) {
  LAGLAB_REPORT(node, LAGLAB_RAN, LAGLAB_REAL(client), LAGLAB_REAL(input), LAGLAB_REAL(missed != 0),
                at.x, at.y, at.z, LAGLAB_REAL(at.life));
}
/* Client: the server's word on this input moved my present body this far. Report 0 too. */
static inline void laglab_reconciled(const laglab_node* node, int64_t input, double metres,
                                     int snapped) {
  LAGLAB_REPORT(node, LAGLAB_RECONCILED, LAGLAB_REAL(input), metres, LAGLAB_REAL(snapped != 0));
}
/* Client: the latest datagram gave me the snapshot of this tick. */
static inline void laglab_took(const laglab_node* node, int64_t tick) {
  LAGLAB_REPORT(node, LAGLAB_TOOK, LAGLAB_REAL(tick));
}
/* Server: where a body truly is after this tick. Bodies are numbered below `clients` + 256. */
static inline void laglab_placed(const laglab_node* node, int64_t tick, int32_t body,
                                 laglab_pose at) {
  LAGLAB_REPORT(node, LAGLAB_PLACED, LAGLAB_REAL(tick), LAGLAB_REAL(body), at.x, at.y, at.z,
                LAGLAB_REAL(at.life));
}
/* Client: this frame depicts `tick`, which may have a fraction, and has another's body here. */
static inline void laglab_drew(const laglab_node* node, double tick, int32_t body, laglab_pose at) {
  LAGLAB_REPORT(node, LAGLAB_DREW, tick, LAGLAB_REAL(body), at.x, at.y, at.z, LAGLAB_REAL(at.life));
}
/* Anyone: a hash of this tick's final state, which must equal everybody else's. */
static inline void laglab_checksum(const laglab_node* node, int64_t tick, uint32_t hash) {
  LAGLAB_REPORT(node, LAGLAB_CHECKSUM, LAGLAB_REAL(tick), LAGLAB_REAL(hash));
}
/* Client or peer, once a frame: whether it waited for inputs, and how many ticks it ran again. */
static inline void laglab_frame(const laglab_node* node, int stalled, int32_t rolled_back) {
  LAGLAB_REPORT(node, LAGLAB_FRAME, LAGLAB_REAL(stalled != 0), LAGLAB_REAL(rolled_back));
}
/* Client or peer: a round trip that it measured. */
static inline void laglab_rtt(const laglab_node* node, int64_t nanoseconds) {
  LAGLAB_REPORT(node, LAGLAB_RTT, LAGLAB_REAL(nanoseconds));
}

#undef LAGLAB_REPORT
#undef LAGLAB_REAL

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
