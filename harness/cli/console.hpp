// How commands talk to the person who called them: progress, the summary and the exit status.
#pragma once

#include <chrono>

#include "cli/commands.hpp"
#include "report/outputs.hpp"
#include "report/summary.hpp"
#include "study/runner.hpp"

namespace laglab {

SummaryStyle summary_style(const Invocation& invocation, const Outputs& outputs = {});

/// A bar with the time left, on standard error, if that is a terminal. It leaves nothing behind.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// Fits `RunnerOptions::progress`, through std::ref.
  void operator()(std::size_t runs_done, std::size_t runs, double share);
  /// Shows `text` in place of the bar, for work whose end is not known.
  void show(const std::string& text);

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool drawn_ = false;
};

/// `run_plan` under a ProgressBar.
Result run_with_progress(const Plan& plan, RunnerOptions options);

/// A line on standard error about something that does not stop the command.
void print_note(std::string_view text);

/// After a run on real sockets. Ctrl-C is the usual end of one with no set length, so it is then no
/// interrupt, and is forgotten.
bool was_cut_short(Time duration);

/// Prints the summary, or only the failures if an output takes its place; then writes the outputs.
ExitStatus present(const Result& result, const Outputs& outputs, const Invocation& invocation);

}  // namespace laglab
