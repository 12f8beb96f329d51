// Keeps the generated part of a page equal to what the code says.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

namespace laglab {

/// The part lies between `<!-- generated from ... -->` and `<!-- end of generated -->`. With
/// LAGLAB_UPDATE_DOCS set, the page is rewritten instead of checked.
inline void check_generated_part(const std::string& page_name, const std::string& generated) {
  const std::string path = LAGLAB_SOURCE_DIR "/" + page_name;
  std::ostringstream contents;
  contents << std::ifstream(path).rdbuf();
  const std::string page = contents.str();
  const std::size_t start = page.find('\n', page.find("<!-- generated from "));
  const std::size_t end = page.find("<!-- end of generated -->");
  REQUIRE(start < end);
  REQUIRE(end != std::string::npos);
  const std::string fresh = page.substr(0, start + 1) + generated + page.substr(end);
  if (std::getenv("LAGLAB_UPDATE_DOCS") != nullptr) {
    std::ofstream(path) << fresh;
    return;
  }
  CHECK_MESSAGE((page == fresh), page_name, " is stale; run LAGLAB_UPDATE_DOCS=1 ./dev test");
}

}  // namespace laglab
