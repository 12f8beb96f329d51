// Opens a user's shared library, with globals of its own.
#pragma once

#include <cstdint>
#include <string>

namespace laglab {

/// A private copy of the library: no two objects share the file's globals, as no two machines
/// would. Opening runs the library's code, so it belongs in a worker process, and it stays
/// loaded until that ends.
class SharedLibrary {
 public:
  /// Throws InputError, as the other members do.
  explicit SharedLibrary(std::string path);

  const std::string& path() const { return path_; }

  /// `meaning` completes "it has no symbol NAME, which ...".
  template <class Function>
  Function* function(const std::string& name, const std::string& meaning) const {
    return reinterpret_cast<Function*>(symbol(name, meaning));
  }

  /// `built_for` is the version of `header` that the library says it was compiled with.
  void require_abi(std::uint32_t built_for, std::uint32_t supported,
                   const std::string& header) const;

 private:
  void* symbol(const std::string& name, const std::string& meaning) const;

  std::string path_;
  void* handle_ = nullptr;
};

/// Throws InputError unless `path` is a file that can be read.
void require_library_file(const std::string& path);

}  // namespace laglab
