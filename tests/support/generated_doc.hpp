// Keeps the generated part of a page equal to what the code says.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

namespace laglab {

inline std::string source_file(const std::string& name) {
  std::ostringstream contents;
  contents << std::ifstream(LAGLAB_SOURCE_DIR "/" + name).rdbuf();
  return contents.str();
}

/// With LAGLAB_UPDATE_DOCS set, the file is rewritten instead of checked.
inline void check_generated_file(const std::string& name, const std::string& fresh) {
  if (std::getenv("LAGLAB_UPDATE_DOCS") != nullptr) {
    std::ofstream(LAGLAB_SOURCE_DIR "/" + name) << fresh;
    return;
  }
  CHECK_MESSAGE((source_file(name) == fresh), name,
                " is stale; run LAGLAB_UPDATE_DOCS=1 ./dev test");
}

/// The part lies between `<!-- generated from ... -->` and `<!-- end of generated -->`.
inline void check_generated_part(const std::string& page_name, const std::string& generated) {
  const std::string page = source_file(page_name);
  const std::size_t start = page.find('\n', page.find("<!-- generated from "));
  const std::size_t end = page.find("<!-- end of generated -->");
  REQUIRE(start < end);
  REQUIRE(end != std::string::npos);
  check_generated_file(page_name, page.substr(0, start + 1) + generated + page.substr(end));
}

}  // namespace laglab
