#include "catalog/shared_library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "metrics/errors.hpp"

namespace laglab {

namespace {

namespace fs = std::filesystem;

void* open_library(const std::string& file, const std::string& shown) {
  void* handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle != nullptr) return handle;
  std::string reason = dlerror();
  if (reason.starts_with(file + ": ")) reason.erase(0, file.size() + 2);
  throw InputError(fmt::format("the plug-in {} cannot be loaded: {}", shown, reason));
}

/// The loader hands out a file that it already holds, so each copy is a file in memory.
void* open_copy(const std::string& path) {
  const int copy = memfd_create(fs::path(path).filename().c_str(), MFD_CLOEXEC);
  // The descriptor stays open, since the loader also knows a library by its name.
  const std::string name = fmt::format("/proc/{}/fd/{}", getpid(), copy);
  if (copy < 0 || !(std::ofstream(name) << std::ifstream(path).rdbuf() << std::flush)) {
    throw IoError(fmt::format("cannot copy the plug-in {} into memory: {}", path,
                              std::generic_category().message(errno)));
  }
  return open_library(name, path);
}

}  // namespace

SharedLibrary::SharedLibrary(std::string path) : path_(std::move(path)) {
  require_library_file(path_);
  // The first is the file itself, so that the libraries beside it are found.
  const std::string file = fs::absolute(path_);
  const bool is_open = dlopen(file.c_str(), RTLD_NOW | RTLD_NOLOAD) != nullptr;
  handle_ = is_open ? open_copy(path_) : open_library(file, path_);
}

void* SharedLibrary::symbol(const std::string& name, const std::string& meaning) const {
  if (void* found = dlsym(handle_, name.c_str())) return found;
  throw InputError(fmt::format("the plug-in {} has no symbol {}, which {}", path_, name, meaning));
}

void SharedLibrary::require_abi(std::uint32_t built_for, std::uint32_t supported,
                                const std::string& header) const {
  if (built_for == supported) return;
  throw InputError(
      fmt::format("the plug-in {} was built for ABI version {}, but this laglab has version {}; "
                  "build it again with this laglab's <{}>",
                  path_, built_for, supported, header));
}

void require_library_file(const std::string& path) {
  std::error_code error;
  if (fs::is_regular_file(path, error) && access(path.c_str(), R_OK) == 0) return;
  throw InputError(fmt::format(
      "the plug-in {} {}; build it first, and give its path from the scenario's folder", path,
      fs::exists(path, error) ? "is not a file that can be read" : "does not exist"));
}

}  // namespace laglab
