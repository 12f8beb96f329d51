// What one line of ping's output says, on any system and, for replies, in any language.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace laglab {

struct PingLine {
  enum class Kind : std::uint8_t {
    blank,
    /// Starts a run.
    header,
    reply,
    /// A ping that has had no reply so far.
    failure,
    summary,
    /// Words that we do not know: a failure in another language, or someone's note.
    prose,
    /// The same, ending in a colon, as Windows' headers do.
    heading
  };

  Kind kind = Kind::blank;
  /// For a header, the number of the run's first ping. Windows has none.
  std::optional<std::int64_t> number;
  /// In seconds, since any moment.
  std::optional<double> stamp;

  // For a reply.
  double milliseconds = 0;
  bool is_duplicate = false;
  bool is_english = true;

  // For a summary; 0 if it does not say.
  std::int64_t sent = 0;
  double elapsed_seconds = 0;
};

PingLine read_ping_line(std::string_view line);

/// Removes the first line from `text` and gives it, without the spaces around it.
std::string_view take_line(std::string_view& text);

}  // namespace laglab
