// The only file that includes CLI11, which is slow to compile.
#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/generate.hpp"
#include "metrics/errors.hpp"
#include "metrics/suggest.hpp"
#include "report/output_file.hpp"
#include "scenario/load.hpp"

namespace laglab {

namespace {

/// Adds the option to a command that can meet a scenario's code.
CommandSpec with_consent(CommandSpec command) {
  command.options.push_back({"--allow-code", "",
                             "Run the plug-ins and commands that scenarios name",
                             [](const std::string&) { allow_code(); }});
  return command;
}

ProgramSpec describe_program() {
  return {
      "A headless netcode testbed and network simulator.",
      "laglab init && laglab run scenario.yaml",
      "0 passed, 1 a gate failed, a run diverged or a metric regressed,\n"
      "2 bad usage or input, 3 I/O or internal error, 130 interrupted.",
      {with_consent(run_command()), init_command(), with_consent(check_command()), fit_command(),
       list_command(), with_consent(compare_command()), with_consent(report_command()),
       with_consent(limit_command()), with_consent(hunt_command()), with_consent(explain_command()),
       with_consent(synctest_command()), with_consent(replay_command()),
       with_consent(serve_command()), with_consent(connect_command()), proxy_command(),
       generate_command(describe_program)}};
}

/// CLI11 itself shows one or two files as "FILE(1x)".
struct HelpFormatter : CLI::Formatter {
  std::string make_option_usage(const CLI::Option* option) const override {
    const std::string usage = option->get_name() + (option->get_expected_max() > 1 ? "..." : "");
    return option->get_required() ? usage : "[" + usage + "]";
  }
};

void add_command(CLI::App& app, const CommandSpec& spec, Invocation& invocation) {
  CLI::App* command = app.add_subcommand(spec.name, spec.meaning);
  if (spec.operands.most != 0) {
    CLI::Option* operands =
        command->add_option(spec.operands.name)->description(spec.operands.meaning);
    operands->type_name("")->required(spec.operands.required)->each([&](const std::string& word) {
      invocation.operands.push_back(word);
    });
    if (spec.operands.most != 1) operands->expected(1, spec.operands.most)->allow_extra_args();
  }
  for (const OptionSpec& option : spec.options) {
    if (option.placeholder.empty()) {
      command->add_flag_callback(
          option.name, [&] { option.take(""); }, option.meaning);
      continue;
    }
    CLI::Option* added = command->add_option(option.name)->description(option.meaning);
    added->type_name(option.placeholder)->each(option.take);
    if (option.repeatable) added->take_all();
  }
  std::string footer = spec.examples.size() == 1 ? "Example:" : "Examples:";
  for (const std::string& example : spec.examples) footer += "\n  " + example;
  command->footer(footer);
}

/// Names the first word that nothing took, or else passes on CLI11's own message.
std::string usage_problem(const CLI::App& app, const CLI::ParseError& error) {
  const bool in_command = !app.get_subcommands().empty();
  const CLI::App& level = in_command ? *app.get_subcommands().front() : app;
  std::string problem = error.what();
  if (const std::vector<std::string> left = app.remaining(true); !left.empty()) {
    const std::string word = left.front().substr(0, left.front().find('='));
    std::vector<std::string> known;
    for (const CLI::App* command : level.get_subcommands({})) known.push_back(command->get_name());
    for (const CLI::Option* option : level.get_options()) {
      if (option->nonpositional()) known.push_back(option->get_name());
    }
    const char* kind = in_command ? "unexpected argument" : "unknown command";
    problem = fmt::format("{} '{}'{}", word.starts_with('-') ? "unknown option" : kind, word,
                          did_you_mean(word, known));
  }
  return fmt::format("{}\nSee 'laglab {}--help'.", problem,
                     in_command ? level.get_name() + " " : "");
}

}  // namespace

ExitStatus run_command_line(int argc, const char* const* argv) {
  const ProgramSpec program = describe_program();
  CLI::App app(program.meaning, "laglab");
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_version_flag("--version", "laglab " LAGLAB_VERSION, "Print the version and exit");
  app.require_subcommand(0, 1);

  Invocation invocation{.program = argv[0]};
  for (const CommandSpec& command : program.commands) add_command(app, command, invocation);
  app.footer(
      fmt::format("Example:\n  {}\n\nExit status: {}", program.example, program.exit_statuses));
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    print(fmt::format("{}\n", version.what()));
    return ExitStatus::passed;
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return ExitStatus::passed;
  } catch (const CLI::ParseError& error) {
    throw InputError(usage_problem(app, error));
  }
  for (const CommandSpec& command : program.commands) {
    if (app.got_subcommand(command.name)) return command.run(invocation);
  }
  throw InputError("no command given\n\n" + app.help());
}

}  // namespace laglab
