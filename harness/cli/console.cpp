#include "cli/console.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "report/study_summary.hpp"
#include "report/text.hpp"
#include "sim/interrupt.hpp"

namespace laglab {

namespace {

constexpr std::size_t bar_width = 30;
constexpr const char* clear_line = "\r\x1b[K";

bool is_smart_terminal(int descriptor) {
  const char* terminal = std::getenv("TERM");
  return isatty(descriptor) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::size_t columns_of(int descriptor) {
  winsize size{};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string time_left(double elapsed_seconds, double share) {
  if (share <= 0) return "";
  const auto seconds = static_cast<std::int64_t>(elapsed_seconds * (1 - share) / share) + 1;
  if (seconds < 3600) return fmt::format(", {}:{:02} left", seconds / 60, seconds % 60);
  return fmt::format(", {}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace

SummaryStyle summary_style(const Invocation& invocation, const Outputs& outputs) {
  const char* no_colour = std::getenv("NO_COLOR");
  return {invocation.program, !outputs.takes_stdout() && is_smart_terminal(STDOUT_FILENO) &&
                                  (no_colour == nullptr || *no_colour == '\0')};
}

ProgressBar::~ProgressBar() {
  if (drawn_) std::fputs(clear_line, stderr);
}

void ProgressBar::operator()(std::size_t runs_done, std::size_t runs, double share) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  const std::string filled(static_cast<std::size_t>(share * bar_width), '#');
  const std::string words = fmt::format("{}/{} {}{}", runs_done, runs, runs == 1 ? "run" : "runs",
                                        time_left(elapsed.count(), share));
  const std::string line = fmt::format("[{:.<{}}] {}", filled, bar_width, words);
  show(line.size() < columns_of(STDERR_FILENO) ? line : words);
}

void ProgressBar::show(const std::string& text) {
  if (!is_smart_terminal(STDERR_FILENO)) return;
  // A line that wraps cannot be cleared again.
  std::fputs((clear_line + text.substr(0, columns_of(STDERR_FILENO) - 1)).c_str(), stderr);
  drawn_ = true;
}

Result run_with_progress(const Plan& plan, RunnerOptions options) {
  ProgressBar bar;
  options.progress = std::ref(bar);
  return run_plan(plan, options);
}

void print_note(std::string_view text) {
  std::fprintf(stderr, "laglab: %s\n", printable(text).c_str());
}

bool was_cut_short(Time duration) {
  if (duration == never) interrupt_requested = false;
  return interrupt_requested;
}

ExitStatus present(const Result& result, const Outputs& outputs, const Invocation& invocation) {
  const SummaryStyle style = summary_style(invocation, outputs);
  if (outputs.takes_stdout()) {
    std::fputs(study_failures(result, style).c_str(), stderr);
  } else {
    print(study_summary(result, style));
  }
  outputs.write(result);
  return all_passed(result) ? ExitStatus::passed : ExitStatus::failed;
}

}  // namespace laglab
