// A game that misbehaves as told: by its setting `fault` in play, and by $UNRULY as it loads.
#include <laglab/game.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static laglab_game_field input[] = {{"push", 2, LAGLAB_FIELD_SIGNED}};
static const laglab_game_field fields[] = {
    {"x", 12, LAGLAB_FIELD_POSITION | LAGLAB_FIELD_PREDICTED, 0.01}, {"age", 20}};
static const laglab_game_setting settings[] = {{"fault", "none"}};

// All of them globals, on purpose.
static laglab_game_table tables[] = {{"body", fields, 2}, {"rock", fields, 2, 65000}};
static const char* fault;
static uint64_t seed;
static int32_t steps;

static int is(const char* chosen, const char* name) {
  return chosen != NULL && strcmp(chosen, name) == 0;
}

static void widen(laglab_game_table* table) {
  static char names[64][4];
  static laglab_game_field all[64];
  for (int index = 0; index < 64; ++index) {
    snprintf(names[index], sizeof names[index], "f%d", index);
    all[index] = (laglab_game_field){names[index], 8};
  }
  table->fields = all;
  table->field_count = 64;
}

static const char* create(const laglab_game_setup* setup, laglab_game_level* level) {
  fault = strdup(setup->settings[0]);
  seed = setup->seed;
  tables[0].capacity = setup->slots + is(fault, "capacity");
  level->tables = tables;
  level->table_count = 1 + (is(fault, "huge") || is(fault, "wide_rock"));
  if (is(fault, "huge")) widen(&tables[1]);
  return is(fault, "refusal") ? "not today" : NULL;
}

static void add_player(const void* level, const laglab_game_rows* world, int32_t slot) {
  (void)level;
  laglab_game_row(world, slot)[0] = is(fault, "clock") ? (int32_t)(time(NULL) % 1000) : 0;
}

static void step_player(const void* level, int32_t* body, const int32_t* pressed) {
  (void)level;
  body[0] = (body[0] + pressed[0]) & 4095;
}

static void hang(void) {
  const pid_t child = fork();
  if (child != 0) printf("pids %d %d\n", getpid(), child);
  sleep(60);
  _exit(0);
}

static void step_world(const void* level, const laglab_game_rows* world, int64_t tick) {
  (void)level;
  int32_t* body = laglab_game_row(world, 0);
  if (body == NULL) return;
  body[1] = is(fault, "counter") ? ++steps : body[1] + 1;
  if (tick != 200 || seed != 2) return;
  if (is(fault, "crash")) raise(SIGSEGV);
  if (is(fault, "exit")) exit(7);
  if (is(fault, "hang")) hang();
  if (is(fault, "print")) puts("hello");
  if (is(fault, "nan")) body[0] = laglab_game_round(NAN);
  if (is(fault, "wide")) body[0] = 4096;
  if (is(fault, "wide_rock")) world[1].words[3 * 7 + 2] = -1;
}

const laglab_game* laglab_game_plugin(void) {
  static laglab_game game = {LAGLAB_GAME_ABI,
                             "unruly",
                             input,
                             1,
                             create,
                             add_player,
                             step_player,
                             step_world,
                             .settings = settings,
                             .setting_count = 1};
  const char* chosen = getenv("UNRULY");
  if (is(chosen, "abi")) game.abi = 99;
  if (is(chosen, "bits")) input[0].bits = 33;
  if (is(chosen, "null")) game.step_player = NULL;
  if (is(chosen, "abort")) abort();
  if (is(chosen, "tell")) puts("it ran");
  return &game;
}
