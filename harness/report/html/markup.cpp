#include "report/html/markup.hpp"

#include "report/text.hpp"

namespace laglab {

Markup as_markup(std::string_view text) {
  // Room for any message or command, while one huge value cannot swell every row that names it.
  constexpr std::size_t most_bytes = 2000;
  Markup escaped;
  for (const char c : printable(text.substr(0, most_bytes))) {
    switch (c) {
      case '&': escaped.html += "&amp;"; break;
      case '<': escaped.html += "&lt;"; break;
      case '>': escaped.html += "&gt;"; break;
      case '"': escaped.html += "&quot;"; break;
      case '\'': escaped.html += "&#39;"; break;
      default: escaped.html += c;
    }
  }
  if (text.size() > most_bytes) escaped.html += "&hellip;";
  return escaped;
}

Markup html_section(std::string_view title, const Markup& content) {
  if (content.empty()) return {};
  return markup("<section><h2>{}</h2>\n{}</section>\n", title, content);
}

Markup html_block(std::string_view title, const Markup& content) {
  if (content.empty()) return {};
  return markup("<h3>{}</h3>\n{}", title, content);
}

Markup html_fold(const Markup& summary, const Markup& content, bool open) {
  if (content.empty()) return {};
  return markup("<details{}><summary>{}</summary>\n{}</details>\n", open ? " open" : "", summary,
                content);
}

Markup html_grid(const Markup& figures, std::string_view style) {
  if (figures.empty()) return {};
  return markup("<div class='grid {}'>{}</div>\n", style, figures);
}

Markup html_table(const Markup& head, const Markup& rows) {
  if (rows.empty()) return {};
  return markup("<div class=scroll><table><thead><tr>{}</thead><tbody>\n{}</tbody></table></div>\n",
                head, rows);
}

Markup html_note(std::string_view text) { return markup("<p class=note>{}</p>\n", text); }

Markup left_out_note(std::size_t shown, std::size_t total, std::string_view what) {
  if (shown >= total) return {};
  return html_note(fmt::format("Showing {} of {} {}; --json has them all.", shown, total, what));
}

Markup pass_badge(bool passed) {
  return {passed ? "<b class='badge good'>pass</b>" : "<b class='badge bad'>FAIL</b>"};
}

}  // namespace laglab
