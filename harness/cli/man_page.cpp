#include <fmt/core.h>

#include "cli/generate.hpp"

namespace laglab {

namespace {

/// Text for roff, which would otherwise obey a leading dot and set dashes and quotes as
/// typographic ones that no shell takes.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '\\': escaped += "\\e"; break;
      case '-': escaped += "\\-"; break;
      case '\'': escaped += "\\(aq"; break;
      case '`': escaped += "\\(ga"; break;
      case '\n': escaped += ' '; break;
      default: escaped += letter;
    }
  }
  return escaped;
}

std::string entry(std::string_view name, std::string_view placeholder, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(name), roff(placeholder),
                     roff(meaning));
}

std::string example_lines(const std::vector<std::string>& examples) {
  std::string text = ".PP\n.EX\n";
  for (const std::string& example : examples) text += roff("$ " + example) + "\n";
  return text + ".EE\n";
}

std::string command_section(const CommandSpec& command) {
  const OperandSpec& operands = command.operands;
  const std::string usage = operands.name + (operands.most == 1 ? "" : "...");
  std::string text =
      fmt::format(".SS laglab {} {}\n{}.\n", command.name,
                  roff(operands.required ? usage : "[" + usage + "]"), roff(command.meaning));
  text += entry(operands.name, "", operands.meaning);
  for (const OptionSpec& option : command.options) {
    text += entry(option.name, option.placeholder, option.meaning);
  }
  return text + example_lines(command.examples);
}

}  // namespace

std::string man_page(const ProgramSpec& program) {
  std::string commands;
  for (const CommandSpec& command : program.commands) commands += command_section(command);
  return fmt::format(R"(.TH LAGLAB 1 "" "laglab {}" "User Commands"
.nh
.ad l
.SH NAME
laglab \- {}
.SH SYNOPSIS
\fBlaglab\fR \fICOMMAND\fR [\fIOPTIONS\fR] [\fIFILE\fR...]
.br
\fBlaglab\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fBlaglab \-\-version\fR
.SH EXAMPLE
{}.SH COMMANDS
{}.SH EXIT STATUS
{}
.SH SEE ALSO
The manual starts at \fIshare/doc/laglab/README.md\fR, under the prefix that laglab is installed in.
)",
                     LAGLAB_VERSION, program.meaning, example_lines({program.example}), commands,
                     roff(program.exit_statuses));
}

}  // namespace laglab
