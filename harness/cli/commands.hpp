// How a command describes itself to the command line, and the list of commands.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace laglab {

enum class ExitStatus : std::uint8_t {
  passed = 0,
  failed = 1,
  bad_input = 2,
  io_or_internal_error = 3,
  interrupted = 130
};

struct OptionSpec {
  /// With its dashes.
  std::string name;
  /// Empty for a flag, whose `take` is given an empty text.
  std::string placeholder;
  std::string meaning;
  std::function<void(const std::string&)> take;
  bool repeatable = false;
};

struct OperandSpec {
  static constexpr int any_number = -1;

  std::string name;
  std::string meaning;
  bool required = true;
  int most = 1;
};

struct Invocation {
  /// How the user called the program, so that a command we print can be pasted.
  std::string program;
  std::vector<std::string> operands;
};

/// `take` and `run` throw InputError and IoError. They share state through a shared_ptr.
struct CommandSpec {
  std::string name;
  std::string meaning;
  std::vector<std::string> examples;
  OperandSpec operands;
  std::vector<OptionSpec> options;
  std::function<ExitStatus(const Invocation&)> run;
};

CommandSpec run_command();
CommandSpec explain_command();
CommandSpec limit_command();
CommandSpec hunt_command();
CommandSpec synctest_command();
CommandSpec replay_command();
CommandSpec init_command();
CommandSpec check_command();
CommandSpec fit_command();
CommandSpec list_command();
CommandSpec compare_command();
CommandSpec report_command();
CommandSpec serve_command();
CommandSpec connect_command();
CommandSpec proxy_command();

}  // namespace laglab
