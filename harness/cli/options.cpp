#include "cli/options.hpp"

#include <fmt/core.h>

#include <charconv>

#include "metrics/errors.hpp"
#include "report/trace.hpp"
#include "scenario/limits.hpp"
#include "scenario/matrix.hpp"
#include "scenario/values.hpp"

namespace laglab {

namespace {

/// Past the cores of any one machine.
constexpr unsigned most_jobs = 1024;

OptionSpec format_option(const Format& format, std::vector<OutputRequest>& outputs) {
  return {"--" + format.name, "PATH", format.meaning + "; - for standard output",
          [&](const std::string& path) {
            outputs.push_back({&format, path});
          }};
}

}  // namespace

std::uint64_t parse_whole_number(std::string_view option, const std::string& text,
                                 std::uint64_t low, std::uint64_t high) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || value < low || value > high) {
    throw InputError(
        fmt::format("{} takes a whole number from {} to {}, not '{}'", option, low, high, text));
  }
  return value;
}

std::pair<std::string, std::string> parse_assignment(std::string_view option,
                                                     const std::string& text,
                                                     std::string_view example) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw InputError(fmt::format("{} takes KEY=VALUE, like {}, not '{}'", option, example, text));
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

OptionSpec set_option(Params& overrides) {
  return {"--set", "KEY=VALUE", "Override a dotted scenario key; may be repeated",
          [&](const std::string& text) {
            auto change = parse_assignment("--set", text, "network.loss=5%");
            std::erase_if(overrides,
                          [&](const auto& earlier) { return earlier.first == change.first; });
            overrides.push_back(std::move(change));
          },
          true};
}

OptionSpec vary_option(std::vector<Axis>& axes) {
  return {"--vary", "KEY=A,B,C", "Sweep a key; repeat it for every combination of several",
          [&](const std::string& text) {
            const auto [key, values] = parse_assignment("--vary", text, "network.loss=0%,5%,10%");
            axes.push_back(read_axis(key, values));
          },
          true};
}

OptionSpec seed_option(std::optional<std::uint64_t>& first_seed) {
  return {"--seed", "N", "The first seed (default: the scenario's)",
          [&](const std::string& text) { first_seed = parse_whole_number("--seed", text); }};
}

OptionSpec seeds_option(std::uint64_t& seeds) {
  return {
      "--seeds", "N", fmt::format("How many seeds to run (default: {})", seeds),
      [&](const std::string& text) { seeds = parse_whole_number("--seeds", text, 1, most_runs); }};
}

OptionSpec jobs_option(unsigned& jobs) {
  return {"--jobs", "N", "How many runs at once (default: one for each core)",
          [&](const std::string& text) {
            jobs = static_cast<unsigned>(parse_whole_number("--jobs", text, 1, most_jobs));
          }};
}

OptionSpec shard_option(std::optional<Shard>& shard) {
  return {"--shard", "I/N", "Do only part I of N, from 1; `report` merges the parts",
          [&](const std::string& text) {
            const std::size_t slash = text.find('/');
            if (slash == std::string::npos) {
              throw InputError(fmt::format("--shard takes I/N, like 1/4, not '{}'", text));
            }
            const auto count =
                parse_whole_number("N of --shard", text.substr(slash + 1), 1, most_runs);
            shard = {parse_whole_number("I of --shard", text.substr(0, slash), 1, count), count};
          }};
}

OptionSpec named(OptionSpec option) {
  option.take = [name = option.name, take = option.take](const std::string& text) {
    try {
      take(text);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", name, error.what()));
    }
  };
  return option;
}

OptionSpec duration_option(Time& duration) {
  return named(
      {"--duration", "TIME", "Stop after this long (default: on Ctrl-C)",
       [&](const std::string& text) { duration = read_time(text, 1ms, limits::duration); }});
}

void add_report_options(CommandSpec& command, std::vector<OutputRequest>& outputs) {
  for (const Format& format : all_formats()) {
    if (format.write != nullptr) command.options.push_back(format_option(format, outputs));
  }
}

void add_output_options(CommandSpec& command, std::vector<OutputRequest>& outputs) {
  for (const Format& format : all_formats())
    command.options.push_back(format_option(format, outputs));
  // Options are taken in this order, whatever theirs on the command line.
  command.options.push_back({"--trace-window", "FROM..TO",
                             "Trace only this part of the run, like 20s..25s",
                             [&](const std::string& text) {
                               if (outputs.empty() || !outputs.back().format->write_window) {
                                 throw InputError("--trace-window needs --trace PATH");
                               }
                               outputs.back().window = parse_trace_window(text);
                             }});
}

}  // namespace laglab
