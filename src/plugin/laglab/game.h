// Your game on laglab's netcode: a shared library, in C99 or C++, that exports laglab_game_plugin.
//
// State and input are rows of int32_t, one for each field that you describe. laglab owns them: it
// sends, saves, predicts and compares them. So all that changes must be in a field.
#ifndef LAGLAB_GAME_H
#define LAGLAB_GAME_H

// NOLINTBEGIN
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Rises with any change to the layout or the meaning of what follows.
#define LAGLAB_GAME_ABI 1

enum {
  LAGLAB_FIELD_SIGNED = 1 << 0,
  // The first three such fields are x, y and z; `scale` gives metres.
  LAGLAB_FIELD_POSITION = 1 << 1,
  // Unsigned, and its range is one turn; `scale` gives degrees.
  LAGLAB_FIELD_ANGLE = 1 << 2,
  // Part of a body that `step_player` reads or writes. It may touch no other field.
  LAGLAB_FIELD_PREDICTED = 1 << 3,
  // Sent only to the player whose body it is.
  LAGLAB_FIELD_OWNER_ONLY = 1 << 4,
  // A counter that is odd while the body lives, and goes up at each death and respawn.
  LAGLAB_FIELD_LIFE = 1 << 5,
  // The state of a body's own random generator, and how often it has been drawn from.
  LAGLAB_FIELD_GENERATOR_STATE = 1 << 6,
  LAGLAB_FIELD_GENERATOR_DRAWS = 1 << 7,
  // An input that is a press, not a held state: it is never repeated for a missing input.
  LAGLAB_FIELD_ONE_SHOT = 1 << 8
};

typedef struct laglab_game_field {
  // Like every name here: lower-case letters, digits and underscores.
  const char* name;
  // 1 to 32. A field of 32 bits is always signed.
  int32_t bits;
  uint32_t flags;
  // What 1 is worth to a person, such as 0.001 for millimetres; 0 stands for 1.
  double scale;
  // The width of a usual change between two snapshots; 0 for a field that seldom changes.
  int32_t change_bits;
  // Low bits that other players are not sent.
  int32_t coarse_bits;
} laglab_game_field;

// One type of entity.
typedef struct laglab_game_table {
  const char* name;
  const laglab_game_field* fields;
  int32_t field_count;
  // The most that exist at once. The first table holds the players' bodies, one for each slot.
  int32_t capacity;
} laglab_game_table;

// One table's state. A world is an array of these, in the order of the tables.
typedef struct laglab_game_rows {
  int32_t* words;
  int32_t field_count;
  int32_t capacity;
} laglab_game_rows;

// What a scenario may choose under `game: {settings: ...}`.
typedef struct laglab_game_setting {
  const char* name;
  const char* default_value;
} laglab_game_setting;

typedef struct laglab_game_setup {
  uint64_t seed;
  double tick_rate;
  int32_t slots;
  // The value of each of your settings, in their order. They last only for the call.
  const char* const* settings;
} laglab_game_setup;

// What `create` makes. It arrives all 0, and what it points to must stay valid.
typedef struct laglab_game_level {
  // Handed back to each call, none of which may change it.
  const void* data;
  const laglab_game_table* tables;
  int32_t table_count;
  // Of what was generated, if you want machines that built different levels to be caught.
  uint64_t hash;
} laglab_game_level;

typedef struct laglab_game_pose {
  // Entities are numbered through the tables in order, so a body's id is its slot.
  int32_t id;
  int32_t life;
  double x, y, z;
} laglab_game_pose;

// What a bot can know.
typedef struct laglab_game_senses {
  // The same on every tick, and different for each bot and each run.
  uint64_t seed;
  int64_t elapsed_ns;
  int32_t slot;
  // Its own body as its client best knows it; NULL until it knows one.
  const int32_t* body;
  // Every other entity that has a position, as the last frame showed it.
  const laglab_game_pose* others;
  int32_t other_count;
} laglab_game_senses;

typedef struct laglab_game_script {
  const char* name;
  // Called once a tick, with `input` all 0. `memory` is this bot's own, and starts all 0.
  void (*press)(const void* level, void* memory, const laglab_game_senses* senses, int32_t* input);
  size_t memory_size;
} laglab_game_script;

typedef struct laglab_game {
  // LAGLAB_GAME_ABI.
  uint32_t abi;
  const char* name;
  const laglab_game_field* input;
  int32_t input_count;

  // Returns NULL, or why it refuses the setup. Nothing need be freed: each run has its own process.
  const char* (*create)(const laglab_game_setup* setup, laglab_game_level* level);
  // Puts the body of `slot` into play. It already exists, with every field 0.
  void (*add_player)(const void* level, const laglab_game_rows* world, int32_t slot);
  // Moves one living body by one tick. This is all that prediction replays.
  void (*step_player)(const void* level, int32_t* body, const int32_t* input);

  // The rest may be NULL or 0.

  // The rest of a tick, after every body has moved.
  void (*step_world)(const void* level, const laglab_game_rows* world, int64_t tick);
  // Sets up what is not a player, and puts every existing body at the start of a new life.
  void (*start_round)(const void* level, const laglab_game_rows* world);
  const laglab_game_script* scripts;
  int32_t script_count;
  const laglab_game_setting* settings;
  int32_t setting_count;
  int32_t most_players;
} laglab_game;

// You define this.
__attribute__((visibility("default"))) const laglab_game* laglab_game_plugin(void);

// The fields of an entity, or NULL if it does not exist. The word before them says which.
static inline int32_t* laglab_game_row(const laglab_game_rows* table, int32_t index) {
  int32_t* exists = table->words + index * (table->field_count + 1);
  return *exists ? exists + 1 : NULL;
}

static inline void laglab_game_remove(const laglab_game_rows* table, int32_t index) {
  const int32_t width = table->field_count + 1;
  for (int32_t word = 0; word < width; ++word) table->words[index * width + word] = 0;
}

// Brings an entity into being, with every field 0.
static inline int32_t* laglab_game_spawn(const laglab_game_rows* table, int32_t index) {
  laglab_game_remove(table, index);
  table->words[index * (table->field_count + 1)] = 1;
  return laglab_game_row(table, index);
}

// Rounds a number for a field. What is NaN, infinite or past 32 bits gives INT32_MIN, which laglab
// reports; a cast would be undefined.
static inline int32_t laglab_game_round(double value) {
  if (!(value > -INT32_MAX && value < INT32_MAX)) return INT32_MIN;
#ifdef __cplusplus
  return static_cast<int32_t>(value < 0 ? value - 0.5 : value + 0.5);
#else
  return (int32_t)(value < 0 ? value - 0.5 : value + 0.5);
#endif
}

#ifdef __cplusplus
}
#endif
// NOLINTEND

#endif
