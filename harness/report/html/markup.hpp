// Pieces of HTML, put together so that text can only ever be text.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace laglab {

struct Markup {
  std::string html;

  bool empty() const { return html.empty(); }
  Markup& operator+=(const Markup& more) {
    html += more.html;
    return *this;
  }
};

/// Safe between tags and within a quoted attribute. Very long text is cut.
Markup as_markup(std::string_view text);

template <class Value>
auto markup_argument(const Value& value) {
  if constexpr (std::is_arithmetic_v<Value>) {
    return value;
  } else if constexpr (std::is_same_v<Value, Markup>) {
    return std::string_view(value.html);
  } else {
    return as_markup(value).html;
  }
}

/// Fills the `{}` of `pattern`, escaping all but numbers and Markup.
template <class... Values>
Markup markup(const char* pattern, const Values&... values) {
  return {fmt::format(fmt::runtime(pattern), markup_argument(values)...)};
}

// Each of these is empty if its content is.
Markup html_section(std::string_view title, const Markup& content);
Markup html_block(std::string_view title, const Markup& content);
Markup html_fold(const Markup& summary, const Markup& content, bool open = false);
Markup html_grid(const Markup& figures, std::string_view style = "");
/// `head` and `rows` hold `<th>` cells and `<tr>` rows.
Markup html_table(const Markup& head, const Markup& rows);

Markup html_note(std::string_view text);
/// Says so when only `shown` of `total` are on the page.
Markup left_out_note(std::size_t shown, std::size_t total, std::string_view what);
Markup pass_badge(bool passed);

}  // namespace laglab
