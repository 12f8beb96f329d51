// A temporary folder for one test.
#pragma once

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>

namespace laglab {

class Scratch {
 public:
  Scratch() : root_(std::filesystem::temp_directory_path() / "laglab-test-XXXXXX") {
    if (!mkdtemp(root_.data())) throw std::runtime_error("cannot create " + root_);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(root_); }

  std::string path(const std::string& name) const { return root_ + "/" + name; }

  void write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    std::ofstream(path(name)) << text;
  }

  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path(name)).rdbuf();
    return text.str();
  }

  std::ptrdiff_t file_count() const {
    return std::distance(std::filesystem::directory_iterator(root_), {});
  }

 private:
  std::string root_;
};

}  // namespace laglab
