#include "report/markdown_text.hpp"

#include <fmt/core.h>

#include "report/text.hpp"

namespace laglab {

namespace {

// Room for the longest name with its params, or for a sentence about it.
constexpr std::size_t widest_span = 400;

}  // namespace

std::string code_span(std::string_view text) {
  const std::string shown = shortened(printable(text), widest_span);
  if (shown.empty()) return "";
  std::string fence = "`";
  while (shown.find(fence) != std::string::npos) fence += '`';
  // Markdown takes one space off each end, and it keeps a backtick apart from the fence.
  const bool pad = fence.size() > 1 || shown.starts_with(' ');
  return fmt::format("{0}{1}{2}{1}{0}", fence, pad ? " " : "", shown);
}

std::string table_row(std::span<const std::string> cells) {
  std::string row = "|";
  for (const std::string& cell : cells) {
    row += ' ';
    for (const char c : cell) {
      // A bar ends the cell even inside a code span.
      if (c == '|') row += '\\';
      row += c;
    }
    row += " |";
  }
  return row + '\n';
}

std::string table_head(std::span<const std::string> headings, std::size_t first_figure) {
  std::string head = table_row(headings) + '|';
  for (std::size_t i = 0; i < headings.size(); ++i) head += i < first_figure ? "---|" : "--:|";
  return head + '\n';
}

void BoundedList::add(std::string_view entry) {
  if (left_out_ == 0 && text_.size() + entry.size() <= most_bytes_) {
    text_ += entry;
  } else {
    ++left_out_;
  }
}

std::string BoundedList::under(std::string_view heading, std::string_view noun) const {
  if (left_out_ == 0) return text_.empty() ? "" : std::string(heading) + text_;
  return fmt::format("{}{}\n*{} left out; `--json` has everything.*\n", heading, text_,
                     counted(left_out_, fmt::format("more {}", noun)));
}

}  // namespace laglab
