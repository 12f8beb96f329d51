#include "cli/generate.hpp"

#include <fmt/core.h>

#include <array>

#include "metrics/errors.hpp"
#include "metrics/suggest.hpp"
#include "report/output_file.hpp"
#include "scenario/values.hpp"

namespace laglab {

namespace {

struct Generator {
  std::string_view name;
  std::string (*write)(const ProgramSpec&);
};

constexpr std::array<Generator, 4> generators{{{"man", man_page},
                                               {"bash", bash_completion},
                                               {"zsh", zsh_completion},
                                               {"fish", fish_completion}}};

std::vector<std::string> generator_names() {
  std::vector<std::string> names;
  names.reserve(generators.size());
  for (const Generator& generator : generators) names.emplace_back(generator.name);
  return names;
}

ExitStatus generate(const std::string& kind, const ProgramSpec& program) {
  for (const Generator& generator : generators) {
    if (generator.name != fold_name(kind)) continue;
    print(generator.write(program));
    return ExitStatus::passed;
  }
  const std::vector<std::string> names = generator_names();
  throw InputError(
      fmt::format("generate takes one of {}{}", join(names), did_you_mean(kind, names)));
}

}  // namespace

CommandSpec generate_command(ProgramSpec (*describe)()) {
  return {"generate",
          "Print the man page, or a shell's completion script",
          {"laglab generate man | man -l -", "source <(laglab generate bash)"},
          {"KIND", "One of " + join(generator_names())},
          {},
          [describe](const Invocation& invocation) {
            return generate(invocation.operands.front(), describe());
          }};
}

}  // namespace laglab
