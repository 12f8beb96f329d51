// Keeps includes running one way, and each large library in its own folder.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

// A folder may include itself and those before it. All of src/ comes before harness/.
const std::vector<std::string> folders{
    "src/core",         "src/wire",        "src/net",        "src/game",
    "src/endpoint",     "src/netcode",     "src/plugin",     "harness/metrics",
    "harness/meters",   "harness/defects", "harness/cheats", "harness/catalog",
    "harness/scenario", "harness/cast",    "harness/sim",    "harness/determinism",
    "harness/live",     "harness/study",   "harness/report", "harness/api",
    "harness/cli"};

const std::map<std::string, std::string> library_homes{
    {"CLI", "harness/cli"}, {"yaml-cpp", "harness/scenario"}, {"uv.h", "harness/live"}};

/// `header` starts with its quote or bracket.
bool may_include(const std::string& folder, const std::string& header) {
  const std::string top = header.substr(1, header.find_first_of("/\">", 1) - 1);
  if (library_homes.contains(top)) return library_homes.at(top) == folder;
  const auto included = std::find_if(folders.begin(), folders.end(), [&](const std::string& each) {
    return each.ends_with("/" + top);
  });
  if (included == folders.end()) return header.starts_with('<');
  return included <= std::find(folders.begin(), folders.end(), folder);
}

}  // namespace

TEST_CASE("the rule refuses what it should") {
  CHECK(may_include("harness/sim", "\"core/time.hpp\""));
  CHECK(may_include("src/core", "<vector>"));
  CHECK_FALSE(may_include("src/core", "\"wire/bits.hpp\""));
  CHECK_FALSE(may_include("src/netcode", "<metrics/units.hpp>"));
  CHECK_FALSE(may_include("src/net", "\"../../harness/sim/driver.hpp\""));
  CHECK_FALSE(may_include("harness/cli", "<yaml-cpp/yaml.h>"));
  CHECK_FALSE(may_include("src/net", "<uv.h>"));
}

TEST_CASE("every include follows the order of the folders") {
  const fs::path root = LAGLAB_SOURCE_DIR;
  int includes = 0;
  for (const std::string tree : {"src", "harness"}) {
    for (const auto& entry : fs::recursive_directory_iterator(root / tree)) {
      if (!entry.is_regular_file()) continue;
      const std::string file = entry.path().lexically_relative(root);
      const std::string folder = file.substr(0, file.find('/', tree.size() + 1));
      CAPTURE(file);
      CHECK(std::count(folders.begin(), folders.end(), folder) == 1);
      std::ifstream text(entry.path());
      for (std::string line; std::getline(text, line);) {
        if (!line.starts_with("#include ")) continue;
        ++includes;
        CHECK_MESSAGE(may_include(folder, line.substr(line.find_first_of("\"<"))), line);
      }
    }
  }
  CHECK(includes > 0);
}
