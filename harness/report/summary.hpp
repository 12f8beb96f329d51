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

/// ANSI graphic renditions.
enum class Ink : std::uint8_t { bold = 1, red = 31, green = 32, yellow = 33 };

std::string inked(std::string_view text, Ink ink, const SummaryStyle& style);

/// Wrapped and printable `text`, after "pass" or "FAIL", after "note", or indented to match.
std::string marked_line(bool passed, std::string_view text, const SummaryStyle& style);
std::string note_line(std::string_view text, const SummaryStyle& style);
std::string detail_line(std::string_view text);

std::string heading(std::string_view text, const SummaryStyle& style);

/// Heading, table, divergences, gates and verdict.
std::string run_summary(const RunResult& run, const SummaryStyle& style);

/// Only the divergences, gates, verdict and likely remedies.
std::string run_verdict(const RunResult& run, const SummaryStyle& style);

/// The closing lines after several runs: how many passed, and which failed.
std::string tally(const Result& result, const SummaryStyle& style);

/// A shell command that makes the same run again.
std::string reproduce_command(const RunResult& run, const std::string& program);

}  // namespace laglab
