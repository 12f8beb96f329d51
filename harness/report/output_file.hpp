// A place that output goes to, which is left either whole or as it was.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "report/formats.hpp"

namespace laglab {

/// Every failure is an IoError that names the path and the cause.
class OutputFile {
 public:
  /// Finds out now whether `path` can be written, and changes nothing. "-" is standard output.
  explicit OutputFile(std::string path);

  bool is_stdout() const { return way_ == Way::standard_output; }
  /// Whether writing to one would spoil the other.
  bool collides_with(const OutputFile& other) const;

  /// Replaces the contents with all that `produce` gives to its sink.
  void write(const std::function<void(const Sink&)>& produce) const;

 private:
  enum class Way : std::uint8_t { standard_output, in_place, by_rename };

  std::string path_;
  /// Where `path_` leads, so that a symbolic link survives the rename.
  std::string target_;
  Way way_ = Way::by_rename;
};

/// Writes a file that must not exist yet; throws InputError if it does.
void create_new_file(const std::string& path, std::string_view text);

/// Writes to standard output at once. A failure is kept for `check_stdout`, so that a reader who
/// has left does not cost the user the output files.
void print(std::string_view text);
void check_stdout();

}  // namespace laglab
