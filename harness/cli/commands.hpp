// Each command's options and entry point. Commands throw InputError and IoError.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "metrics/result.hpp"
#include "report/outputs.hpp"

namespace laglab {

enum class ExitStatus : std::uint8_t {
  passed = 0,
  failed = 1,
  bad_input = 2,
  io_or_internal_error = 3,
  interrupted = 130
};

struct ScenarioOptions {
  /// Files and folders.
  std::vector<std::string> paths;
  Params overrides;
};

struct RunOptions {
  /// How the user called the program.
  std::string program;
  ScenarioOptions scenarios;
  std::optional<std::uint64_t> seed;
  std::vector<OutputRequest> outputs;
};

ExitStatus run_command(const RunOptions& options);
ExitStatus init_command(const std::string& path);
ExitStatus check_command(const ScenarioOptions& options);
ExitStatus list_command(const std::string& topic);

/// What `list` takes: "metrics, presets, ...".
std::string list_topics();

}  // namespace laglab
