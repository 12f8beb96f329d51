#include "report/output_file.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "metrics/errors.hpp"

namespace laglab {

namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

int stdout_error = 0;

[[noreturn]] void fail(const std::string& path, int error = errno) {
  throw IoError(fmt::format("cannot write '{}': {}", path, std::strerror(error)));
}

void fill(std::FILE* file, const std::string& path,
          const std::function<void(const Sink&)>& produce) {
  produce([&](std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), file) != text.size()) fail(path);
  });
  if (std::fflush(file) != 0) fail(path);
}

/// A new file beside the target, removed again unless it takes the target's place.
class Draft {
 public:
  Draft(const fs::path& target, const std::string& shown_path) {
    for (int attempt = 0; !file_; ++attempt) {
      path_ = target.parent_path() / fmt::format(".laglab-{}-{}.tmp", getpid(), attempt);
      file_.reset(std::fopen(path_.c_str(), "wx"));
      if (!file_ && errno != EEXIST) fail(shown_path);
    }
  }
  ~Draft() {
    if (!path_.empty()) std::remove(path_.c_str());
  }

  std::FILE* file() const { return file_.get(); }

  /// False, with errno set, on failure. Some file systems report a full disk only at the sync.
  bool replace(const std::string& target) {
    struct stat old {};
    if (stat(target.c_str(), &old) == 0) fchmod(fileno(file()), old.st_mode & 0777);
    if (fsync(fileno(file())) != 0 || std::rename(path_.c_str(), target.c_str()) != 0) return false;
    path_.clear();
    return true;
  }

 private:
  fs::path path_;
  File file_;
};

bool is_standard_output(const struct stat& file) {
  struct stat out {};
  return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file.st_dev && out.st_ino == file.st_ino;
}

/// Leaves it in the buffer, since a trace comes an event at a time.
void print_later(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) stdout_error = errno;
}

/// Such a name may lead to an ordinary file, but one that somebody else holds open.
bool names_descriptor(std::string_view path) {
  return path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
}

/// Follows links, even to a file that does not exist yet.
std::string final_target(const std::string& path) {
  std::error_code error;
  fs::path target = fs::absolute(path, error);
  while (fs::is_symlink(target, error)) target = target.parent_path() / fs::read_symlink(target);
  target = fs::weakly_canonical(target, error);
  if (error) fail(path, error.value());
  return target;
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  struct stat file {};
  const bool exists = stat(path_.c_str(), &file) == 0;
  if (path_ == "-" || (exists && path_ != "/dev/null" && is_standard_output(file))) {
    way_ = Way::standard_output;
    return;
  }
  if (!exists && errno != ENOENT) fail(path_);
  if (path_.ends_with('/') || (exists && S_ISDIR(file.st_mode))) fail(path_, EISDIR);
  if (exists && access(path_.c_str(), W_OK) != 0) fail(path_);
  if (exists && (!S_ISREG(file.st_mode) || names_descriptor(path_))) {
    way_ = Way::in_place;
    return;
  }
  target_ = final_target(path_);
  const Draft trial(target_, path_);
}

bool OutputFile::collides_with(const OutputFile& other) const {
  return way_ == other.way_ && way_ != Way::in_place && target_ == other.target_;
}

void OutputFile::write(const std::function<void(const Sink&)>& produce) const {
  if (way_ == Way::standard_output) {
    produce(print_later);
    print("");
    check_stdout();
  } else if (way_ == Way::in_place) {
    const File file(std::fopen(path_.c_str(), "a"));
    if (!file) fail(path_);
    fill(file.get(), path_, produce);
  } else {
    Draft draft(target_, path_);
    fill(draft.file(), path_, produce);
    if (!draft.replace(target_)) fail(path_);
  }
}

void create_new_file(const std::string& path, std::string_view text) {
  const File file(std::fopen(path.c_str(), "wx"));
  if (!file && errno == EEXIST) {
    throw InputError(fmt::format("'{}' already exists; give another name, or remove it", path));
  }
  if (!file) fail(path);
  try {
    fill(file.get(), path, [&](const Sink& sink) { sink(text); });
  } catch (const IoError&) {
    std::remove(path.c_str());
    throw;
  }
}

void print(std::string_view text) {
  print_later(text);
  if (std::fflush(stdout) != 0) stdout_error = errno;
}

void check_stdout() {
  if (stdout_error == 0) return;
  throw IoError(fmt::format("cannot write to standard output: {}", std::strerror(stdout_error)));
}

}  // namespace laglab
