// The outputs that one command was asked for, checked together before any work is done.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "report/formats.hpp"
#include "report/output_file.hpp"

namespace laglab {

struct Scenario;

struct OutputRequest {
  const Format* format = nullptr;
  std::string path;
  TraceWindow window;
  /// The document itself, for one that is made while a live run goes on.
  std::shared_ptr<std::string> recorded;
};

class Outputs {
 public:
  Outputs() = default;
  /// Throws InputError if an output would destroy a scenario, one of `inputs` or another output,
  /// and IoError if it cannot be written.
  Outputs(const std::vector<OutputRequest>& requests, std::vector<std::string> inputs);

  /// A further file, which the caller writes, checked in the same way. `option` has no dashes.
  OutputFile open_beside(std::string_view option, const std::string& path) const;

  /// Throws InputError if the trace's window starts after every one of `variants` has ended.
  void check_window(const std::vector<Scenario>& variants) const;

  /// If so, the summary must stay off standard output.
  bool takes_stdout() const;

  /// Whether any of them keeps or draws `RunResult::detail`.
  bool needs_detail() const;

  /// Tries every output before it throws for those that failed.
  void write(const Result& result) const;

 private:
  std::vector<std::string> inputs_;
  std::vector<std::pair<OutputRequest, OutputFile>> files_;
};

/// Whether the name ends in .yaml or .yml.
bool has_scenario_extension(std::string_view path);

}  // namespace laglab
