#include "report/junit.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>

#include "report/contrast_table.hpp"
#include "report/findings_summary.hpp"
#include "report/summary.hpp"
#include "report/text.hpp"
#include "report/verdicts.hpp"

namespace laglab {

namespace {

// CI pages show a failure's text whole, and one change often regresses every seed alike.
constexpr std::size_t most_listed = 100;

class SinkWriter : public pugi::xml_writer {
 public:
  explicit SinkWriter(const Sink& sink) : sink_(sink) {}
  void write(const void* data, std::size_t size) override {
    sink_({static_cast<const char*>(data), size});
  }

 private:
  const Sink& sink_;
};

/// XML cannot hold most control characters or broken UTF-8, even as entities.
void set_text(pugi::xml_node node, const char* attribute, std::string_view text) {
  node.append_attribute(attribute) = printable(text).c_str();
}

pugi::xml_node add_counted(pugi::xml_node parent, const char* tag, std::string_view name) {
  pugi::xml_node node = parent.append_child(tag);
  set_text(node, "name", name);
  for (const char* count : {"tests", "failures", "errors"}) node.append_attribute(count) = 0;
  return node;
}

void count_in(pugi::xml_node suite, const char* count) {
  for (const pugi::xml_node node : {suite, suite.parent()}) {
    node.attribute(count) = node.attribute(count).as_uint() + 1;
  }
}

pugi::xml_node add_case(pugi::xml_node suite, std::string_view name) {
  count_in(suite, "tests");
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = suite.attribute("name").value();
  set_text(test, "name", name);
  return test;
}

/// `tag` is "failure" or "error".
void add_problem(pugi::xml_node test, const std::string& tag, std::string_view message,
                 const std::string& lines) {
  count_in(test.parent(), (tag + 's').c_str());
  pugi::xml_node problem = test.append_child(tag.c_str());
  set_text(problem, "message", message);
  problem.text() = (printable(message) + '\n' + lines).c_str();
}

std::string suite_name(const RunResult& run) {
  RunResult named{.scenario = run.scenario, .params = run.params, .source = run.source};
  std::erase_if(named.params, [](const auto& param) { return param.first == "seed"; });
  return variant_label(named);
}

void add_variant(pugi::xml_node root, VariantRuns runs) {
  pugi::xml_node suite = add_counted(root, "testsuite", suite_name(runs.front()));
  for (const CheckVerdict& verdict : check_verdicts(runs)) {
    pugi::xml_node test = add_case(suite, verdict.name);
    if (verdict.failed_seeds == 0) {
      if (verdict.expects_failure)
        test.append_child("system-out").text() = printable(verdict.finding).c_str();
      continue;
    }
    add_problem(test, "failure", failure_text(verdict, runs.size()),
                verdict.worst->live
                    ? ""
                    : "reproduce: " + reproduce_command(*verdict.worst, "laglab") + '\n');
  }
  std::string notes;
  for (const std::string& note : run_notes(runs.front())) notes += printable(note) + '\n';
  if (!notes.empty()) suite.append_child("system-out").text() = notes.c_str();
}

std::string regression_text(const Regression& found) {
  return fmt::format("{}, seed {}{}: {} {}", found.variant, found.seed,
                     found.client.empty() ? "" : ", client " + found.client, found.metric,
                     regression_figures(found));
}

template <class Item, class Spell>
std::string listed(const std::vector<Item>& items, Spell spell) {
  std::string lines;
  for (std::size_t i = 0; i < items.size() && i < most_listed; ++i) {
    lines += printable(spell(items[i])) + '\n';
  }
  if (items.size() > most_listed) lines += fmt::format("and {} more\n", items.size() - most_listed);
  return lines;
}

void add_baseline(pugi::xml_node suite, const BaselineVerdict& baseline) {
  pugi::xml_node test = add_case(suite, "no regression against the baseline");
  const std::string mismatches = listed(baseline.mismatches, std::identity{});
  if (!baseline.passed) {
    add_problem(test, "failure", baseline_outcome(baseline),
                listed(baseline.regressions, regression_text) + mismatches);
  } else if (!mismatches.empty()) {
    test.append_child("system-out").text() = mismatches.c_str();
  }
}

}  // namespace

void write_junit(const Result& result, const Sink& sink) {
  pugi::xml_document document;
  const pugi::xml_node root = add_counted(document, "testsuites", "laglab");
  if (result.partial || result.baseline || !result.limits.empty()) {
    pugi::xml_node suite = add_counted(root, "testsuite", "laglab");
    if (result.partial) {
      add_problem(add_case(suite, "the study finished"), "error",
                  "interrupted after " + counted(result.runs.size(), "run"),
                  "The other cases cover only the runs that had finished.\n");
    }
    if (result.baseline) add_baseline(suite, *result.baseline);
    if (!result.limits.empty())
      suite.append_child("system-out").text() = limit_lines(result.limits).c_str();
  }
  for (const VariantRuns runs : variants_of(result)) add_variant(root, runs);
  SinkWriter writer(sink);
  document.save(writer, "  ");
}

}  // namespace laglab
