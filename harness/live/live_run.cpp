#include "live/live_run.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "live/one_end.hpp"
#include "live/timer.hpp"
#include "metrics/errors.hpp"
#include "metrics/units.hpp"
#include "sim/isolation.hpp"
#include "sim/measured_run.hpp"
#include "sim/stage.hpp"

namespace laglab {

namespace {

constexpr Time between_reports = 250ms;
/// The most simulated time to catch up on before sockets and Ctrl-C get a turn.
constexpr Time longest_stride = 50ms;

std::uint64_t secure_random() {
  std::uint64_t value = 0;
  if (getentropy(&value, sizeof value) != 0) throw IoError("the system gives no random numbers");
  return value;
}

/// The stage's time follows the loop's. Every turn has an absolute time, so lateness never adds up.
class LiveRun {
 public:
  LiveRun(const Scenario& scenario, const LiveOptions& options)
      : options_(options),
        measured_(scenario, scenario.seed, options.watching),
        production_{measured_.props, measured_.run, measured_.meter, secure_random},
        inner_(make_cast(production_)),
        cast_(*inner_, production_, loop_, options.ends,
              {origin_, [this](Time time) { catch_up(time); }, [this] { set_timer(); }}),
        stage_(measured_.props, run_, measured_.meter, cast_),
        timer_(loop_, [this] { on_timer(); }) {
    if (options.tracer != nullptr) run_.recorders.push_back(options.tracer);
    for (int index = 0; index < std::ssize(scenario.clients); ++index) {
      measured_.meter.client(index).sees_server = !options.ends.to;
    }
  }

  RunResult play();

 private:
  void catch_up(Time time) {
    stage_.play_until(std::min({time - origin_, run_.now + longest_stride, options_.duration}));
  }
  void set_timer();
  void on_timer();
  void require_an_answer() const;
  void add_notes(RunResult& result) const;

  const LiveOptions& options_;
  EventLoop loop_;
  Time origin_{};
  MeasuredRun measured_;
  RunState& run_ = measured_.run;
  Production production_;
  std::unique_ptr<Cast> inner_;
  LiveCast cast_;
  Stage stage_;
  Timer timer_;
  Time last_report_{};
  Histogram lateness_;
};

void LiveRun::set_timer() {
  const Time next = origin_ + std::min({stage_.next_time() + 1ns, last_report_ + between_reports,
                                        options_.duration});
  if (next < timer_.deadline()) timer_.set(next);
}

void LiveRun::on_timer() {
  const Time now = loop_.now();
  const Time late = now - origin_ - stage_.next_time();
  if (late >= Time{}) lateness_.add(to_seconds(late));
  note_progress(run_.now);
  catch_up(now);
  if (run_.now >= last_report_ + between_reports) {
    if (options_.watching.advanced) options_.watching.advanced(run_.now - last_report_);
    last_report_ = run_.now;
    if (run_.now > measured_.props.scenario.netcode.timeout) require_an_answer();
  }
  if (run_.now >= options_.duration) {
    loop_.stop();
  } else {
    set_timer();
  }
}

void LiveRun::require_an_answer() const {
  if (!options_.ends.to || cast_.sent() < 2 || cast_.received() > 0) return;
  if (run_.now < options_.duration && cast_.sent() < 20) return;
  throw IoError(
      fmt::format("no server answers at {}; start one with 'laglab serve', or correct --to",
                  options_.ends.to->text()));
}

void LiveRun::add_notes(RunResult& result) const {
  if (lateness_.count() > 0) {
    result.notes.push_back(
        fmt::format("This process took its turns {} late at the median, {} at p99 and {} at worst. "
                    "The kernel dropped {} datagrams.",
                    format_quantity(lateness_.percentile(50), Unit::seconds),
                    format_quantity(lateness_.percentile(99), Unit::seconds),
                    format_quantity(lateness_.max(), Unit::seconds), cast_.kernel_drops()));
  }
  if (cast_.host() == nullptr) return;
  const Host::Counts counts = cast_.host()->counts();
  result.notes.push_back(
      fmt::format("The server took {} datagrams and sent {}, to {} addresses. It ignored {} from "
                  "strangers, and had no room for {}.",
                  counts.received, counts.sent, counts.callers, counts.ignored, counts.overflowed));
}

RunResult LiveRun::play() {
  if (cast_.host() != nullptr && options_.listening)
    options_.listening(cast_.host()->socket().local_address());
  origin_ = loop_.now();
  set_timer();
  loop_.run();
  if (run_.now >= options_.duration) require_an_answer();
  stage_.close();

  RunResult result = measured_.measure(*inner_);
  result.live = true;
  if (options_.ends.to) keep_what_clients_know(result, measured_.props.scenario);
  add_notes(result);
  measured_.judge(result);
  // A user's own netcode has been stopped by now.
  if (options_.ends.to && measured_.props.scenario.model == Model::authoritative)
    cast_.see_clients_off();
  return result;
}

}  // namespace

RunResult run_live(const Scenario& scenario, const LiveOptions& options) {
  const auto play = [&] { return LiveRun(scenario, options).play(); };
  RunResult result =
      needs_worker(scenario) ? run_isolated(scenario, scenario.seed, play, {}) : play();
  result.live = true;
  return result;
}

}  // namespace laglab
