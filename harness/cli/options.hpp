// The options that mean the same wherever they appear. Each stores into what it is given.
#pragma once

#include <utility>

#include "cli/commands.hpp"
#include "report/outputs.hpp"
#include "study/runner.hpp"

namespace laglab {

/// CLI11's own conversion turns -1 and overflow into the largest value, and reads 010 as 8.
std::uint64_t parse_whole_number(std::string_view option, const std::string& text,
                                 std::uint64_t low = 0, std::uint64_t high = UINT64_MAX);
/// Splits KEY=VALUE; `example` shows the form in the error.
std::pair<std::string, std::string> parse_assignment(std::string_view option,
                                                     const std::string& text,
                                                     std::string_view example);

OptionSpec set_option(Params& overrides);
OptionSpec vary_option(std::vector<Axis>& axes);
OptionSpec seed_option(std::optional<std::uint64_t>& first_seed);
/// The help gives the present value of `seeds` as the default.
OptionSpec seeds_option(std::uint64_t& seeds);
OptionSpec jobs_option(unsigned& jobs);
OptionSpec shard_option(std::optional<Shard>& shard);
/// For a command on real sockets, which otherwise goes on until Ctrl-C.
OptionSpec duration_option(Time& duration);

/// Puts the option's name before an error in its value.
OptionSpec named(OptionSpec option);

/// One for each format but the trace, which needs a run over simulated links.
void add_report_options(CommandSpec& command, std::vector<OutputRequest>& outputs);
/// Those, and the trace's.
void add_output_options(CommandSpec& command, std::vector<OutputRequest>& outputs);

}  // namespace laglab
