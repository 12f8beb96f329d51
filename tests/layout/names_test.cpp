// Two types of one name share their inline functions without a word from the compiler or the
// linker, and the program then works only where those happen to be inlined.
#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

/// With their namespaces. It relies on the formatter, which leaves only these unindented.
std::vector<std::string> types_defined_in(std::istream&& text) {
  std::vector<std::string> types;
  std::vector<std::string> scopes{""};
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with("enum class ")) line.erase(0, sizeof "enum");
    std::string word;
    std::string name;
    std::istringstream(line) >> word >> name;
    if (line.starts_with("}  // namespace")) scopes.pop_back();
    if (line.starts_with(' ') || line.find('{') == std::string::npos) continue;
    if (word == "namespace") scopes.push_back(scopes.back() + name + "::");
    const bool is_private = scopes.back().find('{') != std::string::npos;
    if ((word == "struct" || word == "class") && !is_private) types.push_back(scopes.back() + name);
  }
  return types;
}

}  // namespace

TEST_CASE("types are found unless they are nested or private or only declared") {
  CHECK(types_defined_in(std::istringstream(
            "namespace a {\nstruct B {\n  struct C {};\n};\nclass D;\n"
            "namespace {\nclass E {};\n}  // namespace\nenum class F { g };\n")) ==
        std::vector<std::string>{"a::B", "a::F"});
}

TEST_CASE("no two types have one name") {
  std::map<std::string, fs::path> homes;
  for (const char* tree : {"src", "harness", "tests"}) {
    for (const auto& entry : fs::recursive_directory_iterator(fs::path(LAGLAB_SOURCE_DIR) / tree)) {
      if (entry.path().extension() != ".hpp" && entry.path().extension() != ".cpp") continue;
      for (const std::string& type : types_defined_in(std::ifstream(entry.path()))) {
        const auto [home, is_new] = homes.emplace(type, entry.path());
        CHECK_MESSAGE(is_new, type, " is in ", home->second, " and in ", entry.path());
      }
    }
  }
  CHECK(homes.contains("laglab::Scenario"));
}
