#include "cli/examples.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "report/output_file.hpp"
#include "scenario/values.hpp"

namespace laglab {

namespace {

namespace fs = std::filesystem;

struct ExampleFile {
  std::string_view example;
  std::string_view path;
  std::string_view text;
};

/// In order of example.
const std::vector<ExampleFile>& all_files() {
  static const std::vector<ExampleFile> files{
#include <examples.inc>
  };
  return files;
}

}  // namespace

std::vector<std::string> example_names() {
  std::vector<std::string> names;
  for (const ExampleFile& file : all_files()) {
    if (names.empty() || names.back() != file.example) names.emplace_back(file.example);
  }
  return names;
}

std::vector<std::string> write_example(const std::string& name, const std::string& folder) {
  std::vector<ExampleFile> files = all_files();
  std::erase_if(files,
                [&](const auto& file) { return fold_name(file.example) != fold_name(name); });
  if (files.empty()) throw InputError(unknown_name("example", name, example_names()));

  std::vector<std::string> paths;
  std::error_code error;
  for (const ExampleFile& file : files) {
    paths.push_back(fs::path(folder) / file.path);
    if (!fs::exists(fs::symlink_status(paths.back(), error))) continue;
    throw InputError(
        fmt::format("'{}' already exists; give another folder, or remove it", paths.back()));
  }
  for (std::size_t index = 0; index < files.size(); ++index) {
    // If the folder cannot be made, creating the file says why.
    fs::create_directories(fs::path(paths[index]).parent_path(), error);
    create_new_file(paths[index], files[index].text);
  }
  return paths;
}

}  // namespace laglab
