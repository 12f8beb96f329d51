// The only file that includes CLI11, which is slow to compile.
#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>

#include "metrics/errors.hpp"
#include "metrics/suggest.hpp"

namespace laglab {

namespace {

/// CLI11's own conversion turns -1 and overflow into the largest value, and reads 010 as 8.
std::uint64_t parse_whole_number(std::string_view option, const std::string& text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) {
    throw InputError(
        fmt::format("{} takes a whole number from 0 to {}, not '{}'", option, UINT64_MAX, text));
  }
  return value;
}

Params::value_type parse_assignment(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw InputError(fmt::format("--set takes KEY=VALUE, like network.loss=5%, not '{}'", text));
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

CLI::Option* add_value(CLI::App& command, const std::string& name, const std::string& placeholder,
                       const std::string& meaning,
                       const std::function<void(const std::string&)>& take) {
  return command.add_option(name)->description(meaning)->type_name(placeholder)->each(take);
}

void add_scenario_options(CLI::App& command, ScenarioOptions& options) {
  command.add_option("FILE", options.paths, "Scenario files, or folders of them")
      ->type_name("")
      ->required();
  add_value(command, "--set", "KEY=VALUE", "Override a dotted scenario key; may be repeated",
            [&](const std::string& text) { options.overrides.push_back(parse_assignment(text)); })
      ->take_all();
}

void add_output_options(CLI::App& command, std::vector<OutputRequest>& outputs) {
  for (const Format& format : all_formats()) {
    add_value(command, "--" + format.name, "PATH", format.meaning + "; - for standard output",
              [&](const std::string& path) {
                outputs.push_back({&format, path});
              });
  }
}

struct Command {
  CLI::App* app;
  std::function<ExitStatus()> run;
};

Command add_run(CLI::App& app, const std::string& program) {
  const auto options = std::make_shared<RunOptions>(RunOptions{.program = program});
  CLI::App* run = app.add_subcommand("run", "Run scenarios, print a summary, apply the gates");
  add_scenario_options(*run, options->scenarios);
  add_value(*run, "--seed", "N", "Use this seed, not the scenario's",
            [options](const std::string& n) { options->seed = parse_whole_number("--seed", n); });
  add_output_options(*run, options->outputs);
  run->footer(
      "Examples:\n"
      "  laglab run scenario.yaml --set network.loss=10% --seed 7\n"
      "  laglab run scenarios/ --json result.json");
  return {run, [options] { return run_command(*options); }};
}

Command add_init(CLI::App& app) {
  const auto path = std::make_shared<std::string>("scenario.yaml");
  CLI::App* init = app.add_subcommand("init", "Write a commented scenario to start from");
  init->add_option("FILE", *path, "A new file (default: scenario.yaml); - for standard output")
      ->type_name("");
  init->footer("Example:\n  laglab init lobby.yaml");
  return {init, [path] { return init_command(*path); }};
}

Command add_check(CLI::App& app) {
  const auto options = std::make_shared<ScenarioOptions>();
  CLI::App* check = app.add_subcommand("check", "Validate scenarios and print their settings");
  add_scenario_options(*check, *options);
  check->footer("Example:\n  laglab check scenario.yaml --set network.preset=4g");
  return {check, [options] { return check_command(*options); }};
}

Command add_list(CLI::App& app) {
  const auto topic = std::make_shared<std::string>();
  CLI::App* list = app.add_subcommand("list", "Show the names that a scenario can use");
  list->add_option("TOPIC", *topic, "One of " + list_topics())->type_name("");
  list->footer("Example:\n  laglab list metrics");
  return {list, [topic] { return list_command(*topic); }};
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
  CLI::App app("A headless netcode testbed and network simulator.", "laglab");
  app.set_version_flag("--version", "laglab " LAGLAB_VERSION, "Print the version and exit");
  app.require_subcommand(0, 1);
  const std::vector<Command> commands{add_run(app, argv[0]), add_init(app), add_check(app),
                                      add_list(app)};
  app.footer(
      "Example:\n"
      "  laglab init && laglab run scenario.yaml\n\n"
      "Exit status: 0 passed, 1 a gate failed or a run diverged, 2 bad usage or input,\n"
      "3 I/O or internal error, 130 interrupted.");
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
  for (const Command& command : commands) {
    if (command.app->parsed()) return command.run();
  }
  throw InputError("no command given\n\n" + app.help());
}

}  // namespace laglab
