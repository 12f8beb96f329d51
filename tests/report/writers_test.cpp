// Markdown, JUnit and CSV, from results made by hand.
#include <pugixml.hpp>

#include "report/csv.hpp"
#include "report/junit.hpp"
#include "report/markdown.hpp"
#include "report/markdown_text.hpp"
#include "support/sample_run.hpp"
#include "support/text_checks.hpp"

namespace laglab {
namespace {

std::string written(void (*write)(const Result&, const Sink&), const Result& result) {
  std::string text;
  write(result, [&](std::string_view piece) { text += piece; });
  return text;
}

/// A seed for each share, held to "inputs.missed <= 1%".
Result seeds_missing(const std::vector<double>& shares, std::uint64_t seed = 1) {
  Gate gate = parse_gate("inputs.missed <= 1%");
  gate.clients = {0};
  Result result;
  for (const double share : shares) {
    RunResult& run = result.runs.emplace_back(sample_run("inputs.missed", {share}, share));
    run.seed = seed++;
    apply_gates({gate}, run);
  }
  return result;
}

BaselineVerdict one_regression() {
  return {"base.json", 1, {{"sample", 1, "rtt.mean", "", 0.1, 0.2, 0.11}}, {"no such run"}, false};
}

std::string junit_query(const Result& result, const char* query) {
  pugi::xml_document document;
  REQUIRE(document.load_string(written(write_junit, result).c_str()));
  std::string found;
  for (const pugi::xpath_node& each : document.select_nodes(query)) {
    found += std::string(each.attribute() ? each.attribute().value() : each.node().value()) + ';';
  }
  return found;
}

TEST_CASE("JUnit's names do not depend on seeds or outcomes") {
  Result other = seeds_missing({0.5}, 90);
  other.runs[0].params = {{"seed", "90"}};
  const std::string names = "sample;inputs.missed <= 1%;sample;no divergences;";
  CHECK(junit_query(seeds_missing({0, 0}), "//testcase/@*") == names);
  CHECK(junit_query(other, "//testcase/@*") == names);
  other.runs[0].gates.push_back(other.runs[0].gates[0]);
  CHECK(junit_query(other, "//testcase[2]/@name") == "inputs.missed <= 1% (2);");
}

TEST_CASE("a JUnit failure names the worst seed and how to reproduce it") {
  Result result = seeds_missing({0.02, 0, 0.05, 0.03});
  CHECK(junit_query(result, "//failure/@message") ==
        "failed on 3 of 4 seeds; worst is seed 3: 5.00%, client c0;");
  CHECK(junit_query(result, "//failure/text()") == Holding("laglab run sample.yaml --seed 3"));
  result.runs[1].divergences.push_back({"desync", 12, "c0", "x", "apart"});
  result.runs[1].passed = false;
  result.baseline = one_regression();
  CHECK(junit_query(result, "/testsuites/@*") == "laglab;3;3;0;");
  CHECK(junit_query(result, "//failure/text()") == Holding("seed 2: desync at tick 12, client c0"));
  CHECK(junit_query(result, "//failure/text()") == Holding("seed 1: rtt.mean 200 ms"));
}

TEST_CASE("the worst seed of a floor is the lowest and a near miss is not rounded away") {
  Result result = seeds_missing({0.5, 0.2, 0.3});
  for (RunResult& run : result.runs) run.gates[0].check = "from.a.newer.version >= 1";
  CHECK(junit_query(result, "//failure/@message") == Holding("seed 2: 0.20,"));
  CHECK(junit_query(seeds_missing({0.010001}), "//failure/@message") == Holding("1.0001%"));
  CHECK(junit_query(seeds_missing({0.5, no_samples}), "//failure/@message") ==
        Holding("seed 2: no samples"));
}

TEST_CASE("a partial result does not look passed") {
  Result result = seeds_missing({0});
  CHECK(junit_query(result, "/testsuites/@errors") == "0;");
  CHECK(written(write_markdown, result).starts_with("## laglab: passed\n"));
  result.partial = true;
  CHECK(junit_query(result, "/testsuites/@errors") == "1;");
  CHECK(written(write_markdown, result).starts_with("## laglab: interrupted\n"));
}

TEST_CASE("JUnit spells out what XML cannot hold") {
  Result result = seeds_missing({0});
  result.runs[0].scenario = "<a b=\"&\">]]>\x01\xff\xef\xbf\xbf \u00e9";
  CHECK(junit_query(result, "//testsuite/@name") == "<a b=\"&\">]]>\\x01\\xff\\uffff \u00e9;");
}

TEST_CASE("Markdown gives the verdict then failures then regressions then contrasts") {
  Result result = seeds_missing({0, 0.04});
  result.baseline = one_regression();
  result.contrasts.push_back(
      {"a", "b", 20, 6, {{"rtt.mean", Shift::worse, 0.1, 0.2, 0.1, 0.09, 0.11, 0.001, 3}}});
  const std::string text = written(write_markdown, result);
  std::size_t place = 0;
  for (const std::string part :
       {"## laglab: FAILED", "2 runs: 1 passed, 1 failed", "laglab run sample.yaml --seed 2",
        "| `sample` | 1 | room | `rtt.mean` | 200 ms", "no such run", "**worse**",
        "| `sample` | **failed** 1/2 | 2 | - | - | 2.00% |"}) {
    place = text.find(part, place);
    REQUIRE_MESSAGE(place != std::string::npos, part, " is not in order in\n", text);
  }
  CHECK(
      written(write_markdown, {{sample_run("rtt.mean", {1})}}).starts_with("## laglab: no gates"));
}

TEST_CASE("names stay text in Markdown") {
  CHECK(code_span("@team <b>*x*") == "`@team <b>*x*`");
  CHECK(code_span("`a``\n# b") == "``` `a``\\n# b ```");
  CHECK(table_row(std::vector{code_span("a|b")}) == "| `a\\|b` |\n");
}

TEST_CASE("Markdown fits in a comment however large the study") {
  Result result{.baseline = one_regression()};
  const MetricShift shift{"rtt.mean", Shift::worse, 0.1, 0.2, 0.1, 0.09, 0.11, 0.001, 3};
  for (int i = 0; i < 500; ++i) {
    result.runs.push_back(seeds_missing({0.5}).runs[0]);
    result.runs.back().scenario = std::to_string(i) + std::string(100, 'n');
    result.baseline->regressions.push_back(result.baseline->regressions[0]);
    result.baseline->mismatches.push_back(result.runs.back().scenario);
    result.contrasts.push_back({"a", "b", 20, 6, {5, shift}});
    result.limits.push_back({.conclusion = {result.runs.back().scenario}});
  }
  const std::string text = written(write_markdown, result);
  CHECK(text.size() < 65'536);
  for (const std::string noun :
       {"failure", "regression", "note", "comparison", "variant", "gate", "line"}) {
    CHECK(text == Holding(" more " + noun + "s left out"));
  }
}

TEST_CASE("CSV has one value a row and a column for each param") {
  Result result{{sample_run("rtt.mean", {no_samples}, 0.125), sample_run("newer", {}, 100000)}};
  result.runs[0].params = {{"network.loss", "5%"}, {"seed", "7"}};
  result.runs[1].params = {{"clients.c0.clock_drift", "-0.5%"}};
  result.runs[1].source = "old.json";
  CHECK(written(write_csv, result) ==
        "source,scenario,network.loss,clients.c0.clock_drift,seed,client,metric,value,unit\n"
        ",sample,5%,,7,,rtt.mean,0.125,s\n"
        ",sample,5%,,7,c0,rtt.mean,,s\n"
        "old.json,sample,,-0.5%,7,,newer,100000,\n");
}

TEST_CASE("CSV marks every row of a partial result") {
  Result result{{sample_run("rtt.mean", {2}, 1)}};
  result.partial = true;
  CHECK(written(write_csv, result) ==
        "partial,source,scenario,seed,client,metric,value,unit\n"
        "true,,sample,7,,rtt.mean,1,s\n"
        "true,,sample,7,c0,rtt.mean,2,s\n");
}

TEST_CASE("formulas stay text in CSV") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"=1+1", "'=1+1"}, {"+A1", "'+A1"},     {"-1+A1", "'-1+A1"}, {"@SUM(A1)", "'@SUM(A1)"},
      {" =A1", "' =A1"}, {"\t=A1", "\\t=A1"}, {"a\nb", "a\\nb"},   {"a,\"b\"", R"("a,""b""")"}};
  for (const auto& [name, cell] : cases) {
    Result result{{sample_run("rtt.mean", {1})}};
    result.runs[0].scenario = result.runs[0].clients[0].name = name;
    CHECK(written(write_csv, result) == Holding("\n," + cell + ",7," + cell + ",rtt.mean,1,s\n"));
  }
}

}  // namespace
}  // namespace laglab
