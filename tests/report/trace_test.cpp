#include "report/trace.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "support/scenario_run.hpp"
#include "support/text_checks.hpp"

namespace laglab {
namespace {

using Json = nlohmann::json;

const RunResult& faulty_run() {
  static const RunResult run = run_cleanly(R"(
duration: 4s
warmup: 0
network: {latency: 50ms, loss: 10%}
clients: [{name: 'a"\b', script: roam}]
events: [{at: 1s, for: 1s, network: {loss: 100%}}, {at: 3500ms, network: {loss: 20%}}])");
  return run;
}

struct Traced {
  /// By phase and name: "b up".
  std::map<std::string, std::vector<Json>> events;
  std::size_t count = 0;
  TraceWindow window;
};

Traced traced(const RunResult& run, TraceWindow window = {}, std::size_t most = most_trace_events) {
  std::string text;
  Traced trace{.window =
                   trace_run(run, window, most, [&](std::string_view part) { text += part; })};
  const Json document = Json::parse(text);
  for (const Json& event : document.at("traceEvents")) {
    trace.events[event.value("ph", "") + ' ' + event.value("name", "")].push_back(event);
    ++trace.count;
  }
  return trace;
}

double time_of(const Json& event) { return event.at("ts").get<double>() / 1e6; }

TEST_CASE("a trace shows what the metrics counted") {
  auto events = traced(faulty_run()).events;
  const auto count = [&](const std::string& kind) {
    return static_cast<double>(events[kind].size());
  };
  const MetricValues& metrics = faulty_run().metrics;
  for (const std::string way : {"up", "down"}) {
    CHECK(count("b " + way) == metrics["link." + way + ".delivered"]);
    CHECK(count("i drop " + way + ": outage") > 0);
    CHECK(count("i drop " + way + ": outage") + count("i drop " + way + ": loss") ==
          metrics["link." + way + ".dropped"]);
  }
  CHECK(count("i correction") > 0);
  CHECK(count("i correction") == metrics["corrections.count"]);
  CHECK(count("C rtt") > 0);
  CHECK(events["M process_name"].at(1)["args"]["name"] == "a\"\\b");
  CHECK(events["b up"].at(5)["id2"] == events["e up"].at(5)["id2"]);
  CHECK(events["b up"].at(5)["id2"] != events["b up"].at(6)["id2"]);
  CHECK(time_of(events["e up"].at(5)) - time_of(events["b up"].at(5)) == near(0.05, 1e-6));
  CHECK(time_of(events["b fault 1"].at(0)) == 1);
  CHECK(time_of(events["e fault 1"].at(0)) == 2);
  CHECK(time_of(events["e fault 2"].at(0)) == 4);
}

TEST_CASE("a window keeps only what touches it") {
  auto events = traced(faulty_run(), parse_trace_window("1500ms..3s")).events;
  CHECK(time_of(events["b fault 1"].at(0)) == 1.5);
  CHECK(time_of(events["e up"].back()) > 3);
  for (const auto& [kind, found] : events) {
    if (kind[0] == 'M' || kind[0] == 'e') continue;
    CAPTURE(kind);
    CHECK(time_of(found.front()) >= 1.5);
    CHECK(time_of(found.back()) < 3);
  }
}

TEST_CASE("a full trace stops early and is still whole") {
  const Traced whole = traced(faulty_run());
  Traced cut = traced(faulty_run(), {}, 200);
  CHECK(whole.window.to == never);
  CHECK(whole.count > 500);
  CHECK(cut.window.to < 2s);
  CHECK(cut.count < 250);
  CHECK(cut.events["b up"].size() == cut.events["e up"].size());
}

TEST_CASE("a run that comes out differently is not traced") {
  RunResult run = faulty_run();
  ++run.seed;
  CHECK(refusal_of([&] { traced(run); }) == Holding("its digest is"));
}

TEST_CASE("bad windows are refused with the cause") {
  const auto refusal = [](const char* text) {
    return refusal_of([&] { traced(faulty_run(), parse_trace_window(text)); });
  };
  CHECK(refusal("..1s") == "accepted");
  CHECK(refusal("3s..") == "accepted");
  CHECK(refusal("2s") == Holding("FROM..TO"));
  CHECK(refusal("1..2") == Holding("needs a unit"));
  CHECK(refusal("2s..1s") == Holding("end after"));
  CHECK(refusal("0..1e30s") == Holding("out of range"));
  CHECK(refusal("4s..5s") == Holding("lasts only 4s"));
}

}  // namespace
}  // namespace laglab
