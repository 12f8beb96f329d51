// The file formats that a Result can be written in. Each is an option of the same name.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "metrics/variants.hpp"

namespace laglab {

/// Takes a document piece by piece, so that a writer never holds all of it.
using Sink = std::function<void(std::string_view)>;

/// The part of a run that a trace covers.
struct TraceWindow {
  Time from{};
  Time to = never;
};

struct Format {
  /// "json" for `--json`.
  std::string name;
  std::string meaning;
  void (*write)(const Result& result, const Sink& sink);
  /// Whether it keeps or draws `RunResult::detail`, which is otherwise not recorded.
  bool needs_detail = false;
  /// In place of `write`, for the format that `--trace-window` applies to.
  void (*write_window)(const Result& result, const TraceWindow& window, const Sink& sink) = nullptr;
};

const std::vector<Format>& all_formats();

}  // namespace laglab
