// A top-down racer on a ring road, as a laglab plug-in.
#include <laglab/game.h>
#include <math.h>
#include <stdlib.h>

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

enum { STEER, THROTTLE };
enum { FULL_LOCK = 7 };
static const laglab_game_field input_fields[] = {
    [STEER] = {.name = "steer", .bits = 4, .flags = LAGLAB_FIELD_SIGNED},
    [THROTTLE] = {.name = "throttle", .bits = 1},
};

// Lengths are in millimetres. The heading is a vector of about that length too, since sin and cos
// differ between machines and sqrt does not.
enum { X, Y, HEADING_X, HEADING_Y, SPEED, LAPS, ON_FAR_SIDE };
enum { MOVES = LAGLAB_FIELD_SIGNED | LAGLAB_FIELD_PREDICTED };
static const laglab_game_field car_fields[] = {
    // name, bits, flags, scale, bits of a usual change
    [X] = {"x", 19, MOVES | LAGLAB_FIELD_POSITION, 0.001, 12},
    [Y] = {"y", 19, MOVES | LAGLAB_FIELD_POSITION, 0.001, 12},
    [HEADING_X] = {"heading_x", 12, MOVES, 0.001, 8},
    [HEADING_Y] = {"heading_y", 12, MOVES, 0.001, 8},
    [SPEED] = {"speed", 18, MOVES | LAGLAB_FIELD_OWNER_ONLY, 0.001, 10},
    [LAPS] = {"laps", 8},
    [ON_FAR_SIDE] = {"on_far_side", 1},
};

enum { TOP_SPEED };
static const laglab_game_setting settings[] = {[TOP_SPEED] = {"top_speed", "40"}};

static const double road_width = 16;
static const double fence = 200;
static const double turn_rate = 1.5;

// Never changes after `create`.
typedef struct {
  double radius;
  double top_speed;
  double tick_seconds;
  laglab_game_table cars;
} Track;

static const char* create(const laglab_game_setup* setup, laglab_game_level* level) {
  char* end = NULL;
  const double top_speed = strtod(setup->settings[TOP_SPEED], &end);
  if (*end != '\0' || !(top_speed >= 1 && top_speed <= 100)) return "top_speed is 1 to 100 (m/s)";
  Track* track = malloc(sizeof *track);
  if (track == NULL) return "out of memory";
  *track = (Track){.radius = (double)(80 + setup->seed % 40),
                   .top_speed = top_speed,
                   .tick_seconds = 1 / setup->tick_rate,
                   .cars = {"car", car_fields, COUNT(car_fields), setup->slots}};
  *level = (laglab_game_level){.data = track, .tables = &track->cars, .table_count = 1};
  return NULL;
}

static double metres(int32_t field) { return field / 1000.0; }
static int32_t millimetres(double value) { return laglab_game_round(value * 1000); }
static double length(double x, double y) { return sqrt(x * x + y * y); }
static double clamp(double value, double limit) {
  return value > limit ? limit : value < -limit ? -limit : value;
}

static void add_player(const void* level, const laglab_game_rows* world, int32_t slot) {
  const Track* track = level;
  int32_t* car = laglab_game_row(&world[0], slot);
  car[X] = millimetres(track->radius + slot % 5 * 3 - 6);
  car[HEADING_Y] = millimetres(1);
}

// The server, prediction and rollback all call this.
static void step_player(const void* level, int32_t* car, const int32_t* input) {
  const Track* track = level;
  const double x = metres(car[X]);
  const double y = metres(car[Y]);
  const int on_grass = fabs(length(x, y) - track->radius) > road_width / 2;
  const double wanted = input[THROTTLE] * track->top_speed * (on_grass ? 0.4 : 1);
  const double speed = metres(car[SPEED]) + (wanted - metres(car[SPEED])) * track->tick_seconds;

  const double turn = turn_rate * track->tick_seconds * input[STEER] / (double)FULL_LOCK;
  const double ahead_x = car[HEADING_X] - turn * car[HEADING_Y];
  const double ahead_y = car[HEADING_Y] + turn * car[HEADING_X];
  const double ahead = length(ahead_x, ahead_y);

  car[HEADING_X] = millimetres(ahead_x / ahead);
  car[HEADING_Y] = millimetres(ahead_y / ahead);
  car[SPEED] = millimetres(speed);
  car[X] = millimetres(clamp(x + speed * track->tick_seconds * ahead_x / ahead, fence));
  car[Y] = millimetres(clamp(y + speed * track->tick_seconds * ahead_y / ahead, fence));
}

// What no client predicts: here, counting laps.
static void step_world(const void* level, const laglab_game_rows* world, int64_t tick) {
  (void)level;
  (void)tick;
  for (int32_t slot = 0; slot < world[0].capacity; ++slot) {
    int32_t* car = laglab_game_row(&world[0], slot);
    if (car == NULL) continue;
    if (car[X] < 0) car[ON_FAR_SIDE] = 1;
    if (car[ON_FAR_SIDE] && car[X] > 0 && car[Y] > 0) {
      car[ON_FAR_SIDE] = 0;
      car[LAPS] = (car[LAPS] + 1) % 256;
    }
  }
}

// A bot that keeps the point 15 m ahead of it in a lane of its own.
static void race(const void* level, void* memory, const laglab_game_senses* senses,
                 int32_t* input) {
  (void)memory;
  const Track* track = level;
  const int32_t* car = senses->body;
  if (car == NULL) return;
  const double lane = track->radius + (double)(senses->seed % 9) - 4;
  const double wide =
      length(metres(car[X] + 15 * car[HEADING_X]), metres(car[Y] + 15 * car[HEADING_Y])) - lane;
  input[STEER] = laglab_game_round(clamp(wide, FULL_LOCK));
  input[THROTTLE] = 1;
}

static const laglab_game_script scripts[] = {{.name = "race", .press = race}};

const laglab_game* laglab_game_plugin(void) {
  static const laglab_game racer = {
      .abi = LAGLAB_GAME_ABI,
      .name = "racer",
      .input = input_fields,
      .input_count = COUNT(input_fields),
      .create = create,
      .add_player = add_player,
      .step_player = step_player,
      .step_world = step_world,
      .scripts = scripts,
      .script_count = COUNT(scripts),
      .settings = settings,
      .setting_count = COUNT(settings),
  };
  return &racer;
}
