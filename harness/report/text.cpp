#include "report/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace laglab {

namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

/// The longest start of `text` that fits in `width` columns.
std::string_view head(std::string_view text, std::size_t width) {
  std::size_t size = 0;
  for (std::size_t end = 1; end <= text.size(); ++end) {
    if (end < text.size() && continues_character(text[end])) continue;
    if (display_width(text.substr(0, end)) > width) break;
    size = end;
  }
  return text.substr(0, size);
}

std::string_view tail(std::string_view text, std::size_t width) {
  std::size_t size = 0;
  for (std::size_t length = 1; length <= text.size(); ++length) {
    if (continues_character(text[text.size() - length])) continue;
    if (display_width(text.substr(text.size() - length)) > width) break;
    size = length;
  }
  return text.substr(text.size() - size);
}

/// Calls `visit` on each stretch of `text` between separators.
template <class Visit>
void for_each_part(std::string_view text, char separator, Visit visit) {
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    visit(text.substr(start, end - start));
    start = end + 1;
  }
}

}  // namespace

std::string printable(std::string_view text) {
  // fmt's debug form does the work, but also adds quotes and escapes " and \, which are harmless.
  const std::string quoted = fmt::format("{:?}", text);
  std::string shown;
  for (std::size_t i = 1; i + 1 < quoted.size(); ++i) {
    if (quoted[i] == '\\' && (quoted[i + 1] == '\\' || quoted[i + 1] == '"')) ++i;
    shown += quoted[i];
  }
  return shown;
}

std::string printable_lines(std::string_view text) {
  std::string shown;
  for_each_part(text, '\n', [&](std::string_view line) { shown += printable(line) + '\n'; });
  shown.pop_back();
  return shown;
}

std::string shell_quote(std::string_view text) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           std::string_view("%+,-./:=@_").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  const bool needs_escapes = printable(text) != text;
  std::string quoted = needs_escapes ? "$'" : "'";
  for (const char c : text) {
    if (needs_escapes && !is_plain(c)) {
      quoted += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    } else if (c == '\'') {
      quoted += "'\\''";
    } else {
      quoted += c;
    }
  }
  return quoted + "'";
}

std::size_t display_width(std::string_view text) {
  // fmt knows which characters are wide, but tells only by how much it pads.
  const std::size_t field = text.size() + 1;
  return field - (fmt::formatted_size("{:<{}}", text, field) - text.size());
}

std::string shortened(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  return fmt::format("{}\u2026{}", head(text, width / 2), tail(text, (width - 1) / 2));
}

std::string wrapped(std::string_view text, std::size_t indent, std::size_t width) {
  std::string lines;
  std::size_t column = indent;
  for_each_part(text, ' ', [&](std::string_view word) {
    if (column > indent && column + 1 + display_width(word) > width) {
      lines += '\n' + std::string(indent, ' ');
      column = indent;
    } else if (column > indent) {
      lines += ' ';
      ++column;
    }
    lines += word;
    column += display_width(word);
  });
  return lines;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace laglab
