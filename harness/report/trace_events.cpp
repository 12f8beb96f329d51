#include "report/trace_events.hpp"

#include <fmt/compile.h>
#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "report/text.hpp"

namespace laglab {

namespace {

constexpr int scenario_process = 1;
constexpr std::string_view instant = R"("i","s":"t")";
constexpr std::array<std::string_view, 4> drop_causes{"loss", "outage", "queue", "mtu"};

struct CounterUnit {
  std::string_view name;
  double scale;
};
constexpr std::array<CounterUnit, signal_metrics.size()> counter_units{
    {{"cm", 100}, {"cm", 100}, {"ms", 1000}, {"ms", 1000}, {"B/s", 1}, {"B/s", 1}}};

int process_of(int client) { return scenario_process + 1 + client; }

std::string_view name_of(Direction direction) { return direction == Direction::up ? "up" : "down"; }

std::string json_string(std::string_view text) { return nlohmann::json(printable(text)).dump(); }

}  // namespace

TraceEvents::TraceEvents(const Scenario& scenario, const std::string& title, TraceWindow window,
                         std::size_t most_events, const Sink& sink)
    : scenario_(scenario),
      window_(window),
      most_events_(most_events),
      sink_(sink),
      counters_(scenario.clients.size() * signal_metrics.size(), no_samples) {
  const auto settings = nlohmann::json::parse(*scenario.settings);
  for (std::size_t i = 0; i < scenario.events.size(); ++i) {
    faults_.push_back({settings.at("events").at(i).dump()});
  }
  sink_(R"({"displayTimeUnit":"ms","traceEvents":[)");
  const auto name_process = [&](int process, std::string_view name, std::string_view marks) {
    emit(R"("M")", process, {}, "process_name", R"("name":)" + json_string(name));
    emit(R"("M")", process, {}, "thread_name", R"("name":)" + json_string(marks));
  };
  name_process(scenario_process, title, "divergences");
  for (int client = 0; client < std::ssize(scenario.clients); ++client) {
    name_process(process_of(client), scenario.clients[client].name, "drops and corrections");
  }
}

void TraceEvents::sent(int client, Direction direction, Time now, std::size_t bytes,
                       const SendOutcome& outcome) {
  close_if_full(now);
  if (!outcome.dropped || !shows(now)) return;
  const std::string_view cause = drop_causes.at(static_cast<std::size_t>(*outcome.dropped));
  emit(instant, process_of(client), now, fmt::format("drop {}: {}", name_of(direction), cause),
       fmt::format(R"("sequence":{},"bytes":{},"cause":"{}")", outcome.sequence, bytes, cause));
}

void TraceEvents::delivered(int client, Direction direction, const Delivery& delivery) {
  if (!overlaps(delivery.sent, delivery.arrival)) return;
  slice(process_of(client), delivery.sent, delivery.arrival, name_of(direction),
        fmt::format(R"("sequence":{},"bytes":{}{}{})", delivery.sequence, delivery.bytes.size(),
                    delivery.is_copy ? R"(,"duplicate":true)" : "",
                    delivery.corrupted ? R"(,"corrupted":true)" : ""));
}

void TraceEvents::sampled(int client, Signal signal, Time now, double value) {
  if (!shows(now)) return;
  const auto index = static_cast<std::size_t>(signal);
  const bool is_correction = signal == Signal::correction;
  double& last = counters_[client * signal_metrics.size() + index];
  if (!is_correction && std::exchange(last, value) == value) return;
  const CounterUnit& unit = counter_units[index];
  emit(is_correction ? instant : R"("C")", process_of(client), now,
       is_correction ? "correction" : signal_metrics[index],
       fmt::format(R"("{}":{:.6g})", unit.name, value * unit.scale));
}

void TraceEvents::event_changed(int event, Time now, bool starts) {
  close_if_full(now);
  if (starts) {
    faults_[event].start = now;
  } else {
    end_fault(event, now);
  }
}

TraceWindow TraceEvents::finish(const RunResult& run) {
  for (int event = 0; event < std::ssize(faults_); ++event) end_fault(event, scenario_.duration);
  period({}, scenario_.warmup, "warm-up", "");
  for (const Divergence& divergence : run.divergences) {
    const Time time = scenario_.tick_rate.time_of(divergence.tick);
    if (!shows(time)) continue;
    emit(instant, scenario_process, time, divergence.name,
         fmt::format(R"("client":{},"message":{})", json_string(divergence.client),
                     json_string(divergence.message)));
  }
  sink_("\n]}\n");
  return window_;
}

void TraceEvents::close_if_full(Time now) {
  if (events_ >= most_events_ && shows(now)) window_.to = now;
}

void TraceEvents::emit(std::string_view phase, int process, Time time, std::string_view name,
                       std::string_view args) {
  fmt::memory_buffer line;
  // Trace times are in microseconds.
  fmt::format_to(
      fmt::appender(line),
      FMT_COMPILE(R"({0}{{"ph":{1},"pid":{2},"tid":{2},"ts":{3},"name":"{4}","args":{{{5}}}}})"),
      events_++ == 0 ? "\n" : ",\n", phase, process, static_cast<double>(time.count()) / 1000, name,
      args);
  sink_({line.data(), line.size()});
}

void TraceEvents::slice(int process, Time start, Time end, std::string_view name,
                        std::string_view args) {
  // A local id keeps the slice with its process; a plain `id` would make its track global.
  const std::string id = fmt::format(R"("cat":"sim","id2":{{"local":"{:#x}"}})", events_);
  emit(R"("b",)" + id, process, start, name, args);
  emit(R"("e",)" + id, process, end, name, "");
}

void TraceEvents::period(Time start, Time end, std::string_view name, std::string_view args) {
  start = std::max(start, window_.from);
  end = std::min(end, window_.to);
  if (start < end) slice(scenario_process, start, end, name, args);
}

void TraceEvents::end_fault(int event, Time now) {
  Fault& fault = faults_[event];
  period(std::exchange(fault.start, never), now, fmt::format("fault {}", event + 1),
         R"("event":)" + fault.settings);
}

}  // namespace laglab
