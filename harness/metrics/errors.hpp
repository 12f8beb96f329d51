// The two kinds of error that a user can be told about, each with its own exit status.
#pragma once

#include <stdexcept>

namespace laglab {

/// Bad usage or input. The message is whole: where, the cause and the likely fix.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file or stream that could not be written, or read once it was open.
class IoError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace laglab
