#include "determinism/bisect.hpp"

#include <fmt/format.h>

#include "catalog/parcel.hpp"
#include "determinism/differences.hpp"
#include "determinism/replay_setup.hpp"
#include "metrics/errors.hpp"
#include "netcode/peer/peer_tick.hpp"
#include "sim/isolation.hpp"

namespace laglab {

namespace {

/// One of the two runs that are compared.
struct Side {
  /// Like "in a.replay".
  std::string where;
  const GameSchema& schema;
  std::uint64_t level_hash;
  std::function<const TickRecord*()> next;
};

Side side_of(ReplayReader& replay) {
  return {"in " + replay.path(), replay.header().schema, replay.header().level_hash,
          [&] { return replay.next(); }};
}

/// Each type as "fighter[2] {x, y}". Widths and scales are left out: they move no word.
std::vector<std::string> shape_of(const GameSchema& schema) {
  std::vector<std::string> shape;
  const auto add = [&](const Schema& type, int rows) {
    std::vector<std::string_view> names;
    for (const Field& field : type.fields()) names.push_back(field.name);
    shape.push_back(fmt::format("{}[{}] {{{}}}", type.name(), rows, fmt::join(names, ", ")));
  };
  for (const Table& table : schema.tables) add(table.schema, table.capacity);
  add(schema.input, schema.slots());
  shape.emplace_back("nothing more");
  return shape;
}

void require_same_shape(const Side& first, const Side& second) {
  const std::vector<std::string> ours = shape_of(first.schema);
  const std::vector<std::string> theirs = shape_of(second.schema);
  if (ours == theirs) return;
  const auto [here, there] = std::ranges::mismatch(ours, theirs);
  throw InputError(fmt::format("the games cannot be compared: there is {} {}, but {} {}", *here,
                               first.where, *there, second.where));
}

/// A tick's inputs lie as a table's rows do, with presence in the place of existence.
GameSchema inputs_as_state(const GameSchema& schema) {
  return {schema.input, {{schema.input, schema.slots()}}};
}

class Bisection {
 public:
  Bisection(Side first, Side second) : first_(std::move(first)), second_(std::move(second)) {
    require_same_shape(first_, second_);
  }

  ReplayVerdict run() {
    if (first_.level_hash != second_.level_hash) {
      part("the levels differ",
           {fmt::format("the level's hash is {:016x} {} and {:016x} {}", first_.level_hash,
                        first_.where, second_.level_hash, second_.where)});
    }
    for (;;) {
      const TickRecord* first = first_.next();
      const TickRecord* second = second_.next();
      if (first == nullptr && second == nullptr) break;
      if (first != nullptr) found_.first_ticks = first->tick + 1;
      if (second != nullptr) found_.second_ticks = second->tick + 1;
      if (first != nullptr && second != nullptr) compare(*first, *second);
    }
    if (awaits_state_)
      found_.details.emplace_back("no later state is stored, so the values are not known");
    return std::move(found_);
  }

 private:
  void part(std::string finding, std::vector<std::string> details) {
    found_.finding = std::move(finding);
    found_.details = std::move(details);
  }

  std::string describe(const GameSchema& schema, ConstRow first, ConstRow second) const {
    return describe_differences(schema, first, first_.where, second, second_.where);
  }

  void compare(const TickRecord& first, const TickRecord& second) {
    if (!found_.agrees()) {
      if (awaits_state_ && first.has_state()) add_later_state(first, second);
    } else if (first.inputs != second.inputs) {
      part(fmt::format("the inputs first differ at tick {}", first.tick),
           {describe(inputs_as_state(first_.schema), first.inputs, second.inputs),
            "until then the states agree: these are two matches, not a desync"});
    } else if (first.checksum != second.checksum || first.weighted_sum != second.weighted_sum ||
               (first.has_state() && first.state != second.state)) {
      part(first.tick == start_tick ? "the states differ before the first tick"
                                    : fmt::format("the states first differ at tick {}", first.tick),
           {name_fields(first, second)});
      awaits_state_ = !first.has_state();
    }
  }

  std::string name_fields(const TickRecord& first, const TickRecord& second) const {
    if (first.has_state() && first.state != second.state) {
      return describe(first_.schema, first.state, second.state);
    }
    if (const auto field = lone_difference(first_.schema, first, second)) {
      return *field + " is the only field that differs";
    }
    const std::vector<std::string> columns = differing_columns(first_.schema, first, second);
    if (columns.empty()) return "only the checksums show it, so the field is not known";
    return fmt::format("several fields differ, in {}; this tick's record does not say whose",
                       fmt::join(columns, ", "));
  }

  void add_later_state(const TickRecord& first, const TickRecord& second) {
    awaits_state_ = false;
    found_.details.push_back(fmt::format(
        "at tick {}, the next whose state is stored, {}", first.tick,
        first.state == second.state ? "they agree again"
                                    : describe(first_.schema, first.state, second.state)));
  }

  Side first_;
  Side second_;
  ReplayVerdict found_;
  bool awaits_state_ = false;
};

/// This build's game, a step behind the reader whose inputs it runs.
class Rerun {
 public:
  Rerun(const ReplayReader& replay, const Scenario& scenario)
      : replay_(replay),
        props_(scenario, scenario.seed),
        world_(starting_world(*props_.game)),
        ticker_(*props_.game, props_.level_seed),
        fingerprinter_(props_.game->schema()) {}

  Side side() {
    return {"in this build", props_.game->schema(), props_.game->level_hash(),
            [this] { return next(); }};
  }

 private:
  const TickRecord* next() {
    const TickRecord& wanted = replay_.record();
    if (wanted.tick == tick_) return nullptr;
    tick_ = wanted.tick;
    if (tick_ != start_tick) {
      note_progress(props_.scenario.tick_rate.time_of(tick_));
      require_playable(wanted.inputs);
      ticker_.step(world_, tick_, wanted.inputs);
    }
    return &fingerprinter_.take(wanted.inputs, world_.words());
  }

  /// A game may trust its input to be in range.
  void require_playable(ConstRow inputs) const {
    const Schema& input = props_.game->schema().input;
    for (; !inputs.empty(); inputs = inputs.subspan(1 + input.size())) {
      const Word* value = inputs.data() + 1;
      for (const Field& field : input.fields()) {
        if (*value < field.lowest() || *value > field.highest()) {
          throw InputError(
              fmt::format("'{}' gives the input {} the value {} at tick {}, which is "
                          "out of its range in this build",
                          replay_.path(), field.name, *value, tick_));
        }
        ++value;
      }
    }
  }

  const ReplayReader& replay_;

  Props props_;
  World world_;
  PeerTicker ticker_;
  Fingerprinter fingerprinter_;
  Tick tick_ = start_tick - 1;
};

struct VerdictLayout {
  static void members(auto& each, ReplayVerdict& verdict) {
    each("first_ticks", verdict.first_ticks);
    each("second_ticks", verdict.second_ticks);
    each("finding", verdict.finding);
    each("details", verdict.details);
  }
};

}  // namespace

ReplayVerdict bisect_replays(ReplayReader& first, ReplayReader& second) {
  return Bisection(side_of(first), side_of(second)).run();
}

ReplayVerdict verify_replay(ReplayReader& replay) {
  const Scenario scenario = scenario_of_setup(replay.header().setup, replay.path());
  const auto work = [&](const WorkerOutput&) {
    Rerun rerun(replay, scenario);
    return pack<VerdictLayout>(Bisection(side_of(replay), rerun.side()).run());
  };
  try {
    return unpack<ReplayVerdict, VerdictLayout>(isolated(scenario, work));
  } catch (const WorkerFailure& failure) {
    const Tick tick = scenario.tick_rate.tick_at(failure.reached);
    return {tick, tick, fmt::format("the game failed at tick {}", tick), {failure.what()}};
  }
}

}  // namespace laglab
