// A program that is handed lines on its standard input and answers on its standard output.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "scenario/scenario.hpp"

namespace laglab::foreign {

/// It shares our standard error. It ends with this object, and so does all that it has started.
class ChildProcess {
 public:
  /// Throws InputError if the command cannot be started.
  ChildProcess(const ForeignCode& code, std::function<void()> heed_interrupt);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// Starts the time limit. `text` must last until its answers have been read.
  void ask(std::string_view text);
  /// Valid until the next call. Throws Misbehaviour when the child ends or runs out of time.
  std::string_view read_line();
  /// It has answered all that it was asked, so it may be given time to end by itself.
  void answered() { is_idle_ = true; }

 private:
  class Descriptor {
   public:
    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }
    void close();

    int number = -1;
  };

  struct Pipe {
    Pipe();

    Descriptor reader;
    Descriptor writer;
  };

  void start();
  void write_some();
  void read_some();
  /// Throws if the child has ended or its time is up.
  void check_on_it() const;

  const ForeignCode& code_;
  std::function<void()> heed_interrupt_;
  /// We keep its reading end open too, so that no write can raise SIGPIPE.
  Pipe input_;
  Pipe output_;
  pid_t id_ = 0;
  bool is_idle_ = false;
  std::chrono::steady_clock::time_point deadline_;
  std::string_view unwritten_;
  /// Holds what has been read and not yet handed out between `begin_` and `end_`.
  std::string buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

}  // namespace laglab::foreign
