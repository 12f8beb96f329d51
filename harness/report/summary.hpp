// What a person at a terminal reads about runs.
#pragma once

#include <string>

#include "metrics/result.hpp"

namespace laglab {

struct SummaryStyle {
  /// How the user called the program, so that a command we print can be pasted.
  std::string program = "laglab";
  bool colour = false;
};

std::string heading(std::string_view text, const SummaryStyle& style);

/// Heading, table, divergences, gates and verdict.
std::string run_summary(const RunResult& run, const SummaryStyle& style);

/// Only the divergences, gates and verdict.
std::string run_verdict(const RunResult& run, const SummaryStyle& style);

/// The closing lines after several runs: how many passed, and which failed.
std::string tally(const Result& result, const SummaryStyle& style);

/// A shell command that makes the same run again.
std::string reproduce_command(const RunResult& run, const std::string& program);

}  // namespace laglab
