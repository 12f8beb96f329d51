// Pieces of GitHub's Markdown in which users' text stays text.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace laglab {

/// The only form in which GitHub makes no link, mention or emoji of a name. Very long text loses
/// its middle.
std::string code_span(std::string_view text);

/// One line. The cells are Markdown.
std::string table_row(std::span<const std::string> cells);
/// Two lines. Columns from `first_figure` on are set right.
std::string table_head(std::span<const std::string> headings, std::size_t first_figure);

/// Keeps whole entries until one does not fit, then only counts them.
class BoundedList {
 public:
  explicit BoundedList(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  void add(std::string_view entry);
  /// Empty if nothing was added. `noun` names an entry, in the line on those left out.
  std::string under(std::string_view heading, std::string_view noun) const;

 private:
  std::size_t most_bytes_;
  std::size_t left_out_ = 0;
  std::string text_;
};

}  // namespace laglab
