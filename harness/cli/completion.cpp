#include <fmt/core.h>

#include "cli/generate.hpp"
#include "report/text.hpp"

namespace laglab {

namespace {

/// The words of an operand whose help reads "One of a, b", or nothing where it is a file.
std::string choices(const OperandSpec& operands) {
  constexpr std::string_view lead = "One of ";
  if (!operands.meaning.starts_with(lead)) return "";
  std::string words = operands.meaning.substr(lead.size());
  std::erase(words, ',');
  return words;
}

/// For the brackets and colons of zsh's _arguments.
std::string zsh_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (std::string_view("[]:\\").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string zsh_arguments(const CommandSpec& command) {
  std::string text = "_arguments --help";
  for (const OptionSpec& option : command.options) {
    const std::string value =
        option.placeholder.empty() ? "" : ":" + zsh_text(option.placeholder) + ":_files";
    text += " \\\n    " + shell_quote(fmt::format("{}{}[{}]{}", option.repeatable ? "*" : "",
                                                  option.name, zsh_text(option.meaning), value));
  }
  const std::string words = choices(command.operands);
  return fmt::format("{} \\\n    '*:{}:{}'", text, command.operands.name,
                     words.empty() ? "_files" : "(" + words + ")");
}

}  // namespace

std::string bash_completion(const ProgramSpec& program) {
  std::string names;
  std::string cases;
  for (const CommandSpec& command : program.commands) {
    names += " " + command.name;
    std::string options = "--help";
    for (const OptionSpec& option : command.options) options += " " + option.name;
    cases += fmt::format("    {}) options='{}' words='{}' ;;\n", command.name, options,
                         choices(command.operands));
  }
  return fmt::format(R"sh(_laglab() {{
  local options='--help --version' words='{}'
  ((COMP_CWORD == 1)) || case ${{COMP_WORDS[1]}} in
{}  esac
  [[ $2 != -* ]] || words=$options
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _laglab laglab
)sh",
                     names.substr(1), cases);
}

std::string zsh_completion(const ProgramSpec& program) {
  std::string names;
  std::string cases;
  for (const CommandSpec& command : program.commands) {
    names += "  " + shell_quote(command.name + ":" + command.meaning) + "\n";
    cases += fmt::format("  {}) {} ;;\n", command.name, zsh_arguments(command));
  }
  return fmt::format(R"(#compdef laglab
local -a subcommands=(
{})
if ((CURRENT == 2)); then
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

std::string fish_completion(const ProgramSpec& program) {
  std::string text = "complete -c laglab -l help\n";
  for (const CommandSpec& command : program.commands) {
    text += fmt::format("complete -c laglab -n __fish_use_subcommand -f -a {} -d {}\n",
                        command.name, shell_quote(command.meaning));
    const std::string within =
        fmt::format("complete -c laglab -n '__fish_seen_subcommand_from {}'", command.name);
    if (const std::string words = choices(command.operands); !words.empty()) {
      text += fmt::format("{} -f -a '{}'\n", within, words);
    }
    for (const OptionSpec& option : command.options) {
      text += fmt::format("{} -l {}{} -d {}\n", within, option.name.substr(2),
                          option.placeholder.empty() ? "" : " -r", shell_quote(option.meaning));
    }
  }
  return text;
}

}  // namespace laglab
