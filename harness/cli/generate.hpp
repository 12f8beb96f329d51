// The man page and the shells' completion scripts, written from the commands' own specs.
#pragma once

#include "cli/commands.hpp"

namespace laglab {

struct ProgramSpec {
  std::string meaning;
  std::string example;
  std::string exit_statuses;
  std::vector<CommandSpec> commands;
};

std::string man_page(const ProgramSpec& program);

std::string bash_completion(const ProgramSpec& program);
std::string zsh_completion(const ProgramSpec& program);
std::string fish_completion(const ProgramSpec& program);

/// Takes a function, since the program that it describes includes this command.
CommandSpec generate_command(ProgramSpec (*describe)());

}  // namespace laglab
