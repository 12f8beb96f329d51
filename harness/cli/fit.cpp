#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "report/output_file.hpp"
#include "report/text.hpp"
#include "scenario/limits.hpp"
#include "scenario/sections.hpp"
#include "scenario/trace_fit.hpp"

namespace laglab {

namespace {

ExitStatus fit(const std::string& path, std::optional<Time> interval) {
  const std::shared_ptr<const TraceFile> trace = read_trace_file(path, interval);
  const TraceSummary summary = describe_trace(*trace);
  const LinkPatch patch = fit_trace(*trace);
  const std::string remark = trace->is_capacity()
                                 ? "It holds one direction's capacity, and no delay or loss."
                                 : "These settings give:\n#   " + describe_round_trips(patch);
  print(fmt::format("# {} is {}:\n#   {}\n# {}\n{}", printable(path), summary.kind, summary.figures,
                    remark,
                    to_yaml(*yaml_map({{"network", layer_type().write({patch, patch}, {})}}))));
  return ExitStatus::passed;
}

}  // namespace

CommandSpec fit_command() {
  const auto interval = std::make_shared<std::optional<Time>>();
  const auto take_interval = [interval](const std::string& text) {
    *interval = read_time(text, 1us, limits::ping_interval);
  };
  return {"fit",
          "Turn a ping log or a Mahimahi trace into link settings",
          {"laglab fit ping.log --interval 200ms"},
          {"FILE", "The saved output of ping, or a Mahimahi trace"},
          {named({"--interval", "TIME", "The time between pings (default: the log's, or else 1s)",
                  take_interval})},
          [interval](const Invocation& invocation) {
            return fit(invocation.operands.front(), *interval);
          }};
}

}  // namespace laglab
