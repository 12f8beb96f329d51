// Paths in scenarios, which are relative to the file that holds them.
#pragma once

#include <filesystem>

#include "scenario/values.hpp"

namespace laglab {

/// Where the file that `node` names lies. A path on the command line is the shell's.
inline std::filesystem::path path_of(const YamlNode& node, const std::string& scenario_file) {
  const std::filesystem::path given = text_of(node);
  return node.place.is_override() ? given
                                  : std::filesystem::path(scenario_file).parent_path() / given;
}

/// The path that `node` names in the file `from`, as the file `to` would spell it.
inline std::string respelled(const YamlNode& node, const std::string& from, const std::string& to) {
  namespace fs = std::filesystem;
  if (fs::path(node.text).is_absolute() || (from == to && !node.place.is_override()))
    return node.text;
  return fs::proximate(fs::absolute(path_of(node, from)), fs::absolute(to).parent_path());
}

}  // namespace laglab
