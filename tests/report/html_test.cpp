#include <fmt/core.h>

#include <algorithm>

#include "metrics/registry.hpp"
#include "support/hostile_result.hpp"
#include "support/html_page.hpp"
#include "support/text_checks.hpp"

namespace laglab {
namespace {

constexpr std::size_t most_page_bytes = 2'000'000;

/// From the first `from` up to the next `to`; empty if there is none.
std::string between(const std::string& text, std::string_view from, std::string_view to) {
  const std::size_t start = text.find(from);
  return start == text.npos ? "" : text.substr(start, text.find(to, start) - start);
}

std::string figure_of(const std::string& page, const std::string& title) {
  return between(page, "<figcaption>" + title, "</figure>");
}

std::string verdict_of(const Result& result) {
  return between(html_of(result), "<div class='verdict", "</div>");
}

RunResult gated_run(double rtt) {
  RunResult run = sample_run("rtt.mean", {rtt}, rtt);
  Gate gate = parse_gate("rtt.mean <= 100ms");
  gate.clients = {0};
  apply_gates({gate}, run);
  return run;
}

RunResult run_with(Detail detail) {
  RunResult run = gated_run(0.05);
  run.detail = std::make_shared<const Detail>(std::move(detail));
  return run;
}

/// Ten clients for an hour, with every metric, and with noise that no drawing can shorten.
RunResult noisiest_hour() {
  unsigned state = 1;
  const auto noise = [&] {
    return static_cast<float>((state = state * 1664525 + 1013904223) >> 8);
  };
  Detail detail{3600, 2, 3.6};
  for (int i = 0; i < 1000; ++i) detail.faults.push_back({i * 3.6, i * 3.6 + 1, 0});
  for (const char* name : {"a", "b", "c", "d", "e", "f"}) {
    Series& series = detail.room.emplace_back(Series{name, std::vector<float>(1000)});
    std::generate(series.values.begin(), series.values.end(), noise);
  }
  Path path{0, 0.02};
  for (int i = 0; i < 1000; ++i) path.actual.push_back({noise(), noise()});
  path.predicted = path.actual;
  auto names = std::make_shared<std::vector<std::string>>();
  for (const Metric& metric : all_metrics()) {
    names->push_back(metric.name);
    if (metric.name.ends_with(".max")) {
      detail.curves.push_back({metric.name, std::vector<float>(curve_percents.size(), 1)});
    }
  }
  RunResult run = gated_run(0.05);
  run.metrics = {names, std::vector<double>(names->size(), 1)};
  run.clients.clear();
  for (int i = 0; i < 10; ++i) {
    run.clients.push_back({fmt::format("c{}", i), run.metrics});
    detail.clients.push_back({run.clients.back().name, detail.room, path});
  }
  run.detail = std::make_shared<const Detail>(std::move(detail));
  return run;
}

}  // namespace

TEST_CASE("html: the verdict comes first and tells the outcomes apart") {
  const std::string page = html_of({.runs = {gated_run(0.05), gated_run(0.25)}});
  CHECK(page.find("class='verdict") < page.find("<section>"));
  CHECK(page == Holding("2 runs: 1 passed, 1 failed"));
  CHECK(between(page, "<h2>Gates", "</section>") == Holding("250 ms"));
  CHECK(verdict_of({.runs = {gated_run(0.05)}}) == Holding(">Passed<"));
  CHECK(verdict_of({.runs = {gated_run(0.25)}}) == Holding(">Failed<"));
  CHECK(verdict_of({.runs = {sample_run("rtt.mean", {1})}}) == Holding(">No gates<"));
  CHECK(verdict_of({.runs = {gated_run(0.05)}, .partial = true}) == Holding(">Partial<"));
  CHECK(verdict_of({.runs = {gated_run(0.25)}, .partial = true}) == Holding(">Failed<"));
  CHECK(verdict_of({}) == Holding(">No runs<"));
}

TEST_CASE("html: names stay text in every section") {
  const std::string page = html_of(hostile_result());
  for (const char* section :
       {"Limits", "Baseline", "Divergences", "Gates", "Comparison", "Sweeps"}) {
    CHECK(between(page, std::string("<h2>") + section, "</section>") == Holding("&lt;script&gt;"));
  }
  for (const char* raw : {"<script", "<img", "'\">", "http:", "https:", "url("}) {
    CHECK_MESSAGE(occurrences(page, raw) == 0, raw);
  }
}

TEST_CASE("html: every metric of the registry appears with its meaning") {
  const std::string table = between(html_of({.runs = {noisiest_hour()}}), "All metrics", "</main>");
  for (const Metric& metric : all_metrics()) {
    CHECK_MESSAGE(table.find(">" + metric.name + "<") != table.npos, metric.name);
  }
  CHECK(table == Holding(find_metric("corrections.rate")->definition));
}

TEST_CASE("html: thinning a timeline keeps a peak of one step wherever it falls") {
  for (const int step : {0, 1237, 4999}) {
    std::vector<float> values(5000, 0.125);
    values[step] = 2;
    const std::string figure =
        figure_of(html_of({.runs = {run_with({5000, 0, 1, {}, {{"prediction.error", values}}})}}),
                  "prediction.error");
    CHECK(figure == Holding("bottom:100.0%'>2 m<"));
    // The drawing is 2000 wide and has 500 columns, and its top is 0.
    CHECK(figure == Holding(step == 0 ? "M0 2000V0" : fmt::format("H{}V0", step / 10 * 4)));
  }
}

TEST_CASE("html: a fault is shaded where it lasted") {
  const std::string page =
      html_of({.runs = {run_with({100, 2, 50, {{25, 35, 3}}, {{"rtt", {0.1F, 0.2F}}}})}});
  CHECK(figure_of(page, "rtt") == Holding("class=fault x='500' width='200'"));
  CHECK(figure_of(page, "rtt") == Holding("events[3], 25 s to 35 s"));
  CHECK(figure_of(page, "rtt") == Holding("class=warmup x='0' width='40'"));
}

TEST_CASE("html: the path plot says how far prediction strayed") {
  const Path path{10, 1, {{0, 0}, {4, 5}}, {{0, 0}, {1, 1}}};
  const std::string page = html_of({.runs = {run_with({20, 0, 1, {}, {}, {{"c0", {}, path}}})}});
  CHECK(figure_of(page, "c0") == Holding("up to 5.00 m apart"));
}

TEST_CASE("html: causes of corrections make a bar only if there are any") {
  CHECK(figure_of(html_of({.runs = {sample_run("corrections.cause.novel", {}, 7)}}),
                  "Corrections") == Holding("flex-grow:7' title='novel 7'"));
  CHECK(figure_of(html_of({.runs = {sample_run("corrections.cause.novel", {}, 0)}}), "Corrections")
            .empty());
}

TEST_CASE("html: one key gives curves and two give a heat map in order of size") {
  Result result;
  for (const int loss : {10, 5}) {
    result.runs.push_back(gated_run(loss * 0.01));
    result.runs.back().params = {{"network.loss", fmt::format("{}%", loss)}, {"tick_rate", "30"}};
  }
  CHECK(figure_of(html_of(result), "rtt.mean") == Holding("10%: 100 ms"));
  CHECK(occurrences(html_of(result), "class=heat") == 0);
  for (const int loss : {10, 5}) {
    result.runs.push_back(gated_run(loss * 0.03));
    result.runs.back().params = {{"network.loss", fmt::format("{}%", loss)}, {"tick_rate", "60"}};
  }
  const std::string map = between(html_of(result), "class=heat", "</figure>");
  CHECK(map == Holding("<th>5%<th>10%"));
  CHECK(map == Holding("<th>30<td style='--heat:0.00'>50.0 ms<td style='--heat:0.20'>100 ms"));
  CHECK(map == Holding("<td class=failed style='--heat:1.00'>300 ms"));
}

TEST_CASE("html: a comparison has its table and both sides on one plot") {
  const RunResult run = run_with({2, 0, 1, {}, {{"rtt", {0.1F, 0.2F}}}});
  Result result{.runs = {run, run}};
  result.runs[1].scenario = "other";
  result.contrasts = {
      {"sample", "other", 3, 6, {{"rtt.mean", Shift::worse, 0.1, 0.2, 0.1, 0.09, 0.11, 0.01}}}};
  const std::string section = between(html_of(result), "<h2>Comparison", "</section>");
  CHECK(section == Holding("badge bad'>worse"));
  CHECK(section == Holding("+90.0 to +110 ms"));
  CHECK(section == Holding("at least 6 are needed"));
  CHECK(occurrences(figure_of(section, "rtt"), "class='steps") == 2);
  CHECK(verdict_of(result) == Holding("1 worse"));
}

TEST_CASE("html: a regression fails the page and is listed") {
  Result result{.runs = {gated_run(0.05)}};
  result.baseline = {
      "base.json", 1, {{"sample", 7, "rtt.mean", "c0", 0.02, 0.05, 0.03}}, {"lacks x"}, false};
  CHECK(verdict_of(result) == Holding(">Failed<"));
  const std::string section = between(html_of(result), "<h2>Baseline", "</section>");
  CHECK(section == Holding("50.0 ms, was 20.0 ms, allowed 30.0 ms"));
  CHECK(section == Holding("lacks x"));
}

TEST_CASE("html: the page stays under 2 MB however many hours it shows") {
  const RunResult hour = noisiest_hour();
  for (const int variants : {1, 2, 8, 400}) {
    Result result;
    for (int i = 0; i < variants; ++i) {
      result.runs.push_back(hour);
      result.runs.back().params = {{"x", std::to_string(i / 20)}, {"y", std::to_string(i % 20)}};
      if (i == 0) continue;
      result.contrasts.push_back({variant_label(result.runs[0]), variant_label(result.runs[i])});
    }
    CAPTURE(variants);
    CHECK(html_of(result).size() < most_page_bytes);
  }
}

}  // namespace laglab
