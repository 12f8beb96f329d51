// The HTML report as a string, and a way to count what it holds.
#pragma once

#include <string>

#include "report/html/page.hpp"

namespace laglab {

inline std::string html_of(const Result& result) {
  std::string page;
  write_html(result, [&](std::string_view piece) { page += piece; });
  return page;
}

inline std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != text.npos; at = text.find(part, at + part.size())) ++count;
  return count;
}

}  // namespace laglab
