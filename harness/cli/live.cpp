// `serve` and `connect`, which are the two ends of one live run.
#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/scenario_files.hpp"
#include "live/live_run.hpp"
#include "metrics/errors.hpp"
#include "metrics/units.hpp"
#include "report/net_graph.hpp"
#include "report/trace.hpp"
#include "report/trace_events.hpp"
#include "sim/isolation.hpp"

namespace laglab {

namespace {

/// The usual port of game servers.
constexpr const char* usual_address = "127.0.0.1:7777";
/// As many as a simulated run's plots have.
constexpr int detail_steps = 400;

struct LiveCommand {
  PlanOptions plan;
  std::optional<std::string> listen;
  std::optional<std::string> to;
  bool serves = false;
  Time duration = never;
  std::vector<OutputRequest> outputs;
};

Scenario only_scenario(const LiveCommand& command, const Invocation& invocation) {
  Plan plan = make_plan(read_scenario_files(invocation.operands, command.plan), command.plan);
  if (plan.size() != 1) {
    throw InputError(
        "a live run is of one scenario; give one file, and pin each key of its matrix with --set");
  }
  if (is_of_peers(plan.variants[0].model) && !command.serves) {
    throw InputError(
        "peers have no server, and run live only in one process; use 'laglab connect --serve'");
  }
  return std::move(plan.variants[0]);
}

void announce(const SocketAddress& address) { print_note("serving at " + address.text()); }

ExitStatus serve(const LiveCommand& command, const Invocation& invocation) {
  const Scenario scenario = only_scenario(command, invocation);
  const LiveOptions options{
      .ends = {.listen = resolve_address(command.listen.value_or(usual_address), "--listen"),
               .has_clients = false},
      .duration = command.duration,
      .listening = announce};
  const RunResult run = run_live(scenario, options);
  if (is_broken(run)) throw IoError(run.divergences[0].message);
  for (const std::string& note : run.notes) print(note + "\n");
  return was_cut_short(command.duration) ? ExitStatus::interrupted : ExitStatus::passed;
}

LiveEnds ends_of(const LiveCommand& command) {
  if (command.serves && command.to)
    throw InputError("--serve runs the server here; remove it or --to");
  if (!command.serves && command.listen)
    throw InputError("--listen is for --serve; give the server's address with --to");
  if (command.serves) return {.listen = resolve_address(command.listen.value_or("0"), "--listen")};
  return {.to = resolve_address(command.to.value_or(usual_address), "--to")};
}

ExitStatus connect_clients(LiveCommand& command, const Invocation& invocation) {
  Scenario scenario = only_scenario(command, invocation);
  LiveOptions options{ends_of(command), scenario.duration};
  if (options.ends.to) {
    // They are the other process's to carry out.
    for (Event& event : scenario.events) {
      if (event.action == Action::stall_server || event.action == Action::restart_server)
        event.action = Action::none;
      if (event.action == Action::kick)
        throw InputError("`do: kick` needs both ends in one process; use --serve");
    }
  }
  // A live run cannot be simulated again, so its trace is taken as it goes.
  const auto trace = std::make_shared<std::string>();
  const Sink into_trace = [&](std::string_view piece) { *trace += piece; };
  std::optional<TraceEvents> tracer;
  for (OutputRequest& request : command.outputs) {
    if (request.format->write_window == nullptr) continue;
    if (needs_worker(scenario))
      throw InputError("a live run of a plug-in cannot be traced; remove --trace");
    request.recorded = trace;
    options.tracer =
        &tracer.emplace(scenario, scenario.name, request.window, most_trace_events, into_trace);
  }
  const Outputs outputs(command.outputs, invocation.operands);
  Result result;
  {
    NetGraph graph;
    ProgressBar line;
    options.watching = {outputs.needs_detail() ? detail_steps : 0, &graph,
                        [&](Time span) { line.show(graph.next_line(span)); }};
    result.runs.push_back(run_live(scenario, options));
  }
  if (tracer) tracer->finish(result.runs[0]);
  result.partial = was_cut_short(scenario.duration);
  return present(result, outputs, invocation);
}

OptionSpec listen_option(LiveCommand& command, const std::string& meaning) {
  return {"--listen", "HOST:PORT", meaning,
          [&command](const std::string& text) { command.listen = text; }};
}

}  // namespace

CommandSpec serve_command() {
  const auto command = std::make_shared<LiveCommand>();
  return {"serve",
          "Run a scenario's server over real UDP",
          {"laglab serve scenario.yaml",
           "laglab serve scenario.yaml --listen '[::1]:7777' --duration 5min"},
          {"FILE", "The scenario that the clients will use"},
          {set_option(command->plan.overrides), seed_option(command->plan.first_seed),
           listen_option(*command, fmt::format("Where to listen (default {})", usual_address)),
           duration_option(command->duration)},
          [command](const Invocation& invocation) { return serve(*command, invocation); }};
}

CommandSpec connect_command() {
  const auto command = std::make_shared<LiveCommand>();
  CommandSpec spec{
      "connect",
      "Run a scenario's clients over real UDP, and apply the gates",
      {"laglab connect scenario.yaml --to 127.0.0.1:7777",
       "laglab connect scenario.yaml --serve --set duration=10s"},
      {"FILE", "The scenario that the server uses"},
      {set_option(command->plan.overrides),
       seed_option(command->plan.first_seed),
       {"--to", "HOST:PORT", fmt::format("The server (default {})", usual_address),
        [command](const std::string& text) { command->to = text; }},
       {"--serve", "", "Run the server in this process too, which gives every metric",
        [command](const std::string&) { command->serves = true; }},
       listen_option(*command,
                     "With --serve, where to listen (default: any free port on loopback)")},
      [command](const Invocation& invocation) { return connect_clients(*command, invocation); }};
  add_output_options(spec, command->outputs);
  return spec;
}

}  // namespace laglab
