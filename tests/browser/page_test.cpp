// Opens HTML reports in headless Chromium.
#include <fmt/core.h>

#include "cli/shell.hpp"
#include "support/hostile_result.hpp"
#include "support/html_page.hpp"

namespace laglab {
namespace {

// Reports what a reader would meet with every fold open.
constexpr std::string_view probe = R"(<script>
  for (const fold of document.querySelectorAll('details')) fold.open = true;
  const root = document.documentElement;
  const active = [...root.querySelectorAll('*')].filter(node =>
    node !== document.currentScript && (node.matches('script, img, iframe, a') ||
      node.getAttributeNames().some(name => name.startsWith('on'))));
  const drawn = [...root.querySelectorAll('.steps, .line')].some(path => path.getBBox().width > 0);
  console.log(`probe: ${active.length} active, ${drawn ? 'drawn' : 'blank'}, ` +
    (root.clientWidth > 0 && root.scrollWidth <= root.clientWidth ? 'fits' : 'overflows'));
</script>)";

/// Without its content policy, so that only the escaping keeps names from running.
std::string probed(std::string page) {
  const std::size_t policy = page.find("<meta http-equiv=Content-Security-Policy");
  REQUIRE(policy != std::string::npos);
  page.erase(policy, page.find('>', policy) + 1 - policy);
  return page.insert(page.rfind("</body>"), probe);
}

/// The console's lines after showing all the pages, each at the width of a small phone.
std::string console_after(const std::vector<std::string>& pages) {
  const Shell shell;
  std::string frames = "<!doctype html>";
  for (std::size_t i = 0; i < pages.size(); ++i) {
    shell.write(fmt::format("{}.html", i), pages[i]);
    frames += fmt::format("<iframe width=360 src={}.html></iframe>", i);
  }
  shell.write("frames.html", frames);
  // Chromium refuses to start as root with its sandbox on. No name resolves, so it stays offline.
  const Outcome outcome = shell.run(R"(
    browser=$(command -v chromium chromium-browser google-chrome | head -n 1)
    [[ $browser ]] || { echo "chromium is not on PATH" >&2; exit 1; }
    ((EUID == 0)) && as_root=--no-sandbox
    timeout 120 "$browser" --headless --disable-gpu --disable-quic --no-first-run $as_root \
      --disable-background-networking --disable-component-update --disable-sync \
      --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$PWD/profile" \
      --enable-logging=stderr --dump-dom "file://$PWD/frames.html" 2>log >dom ||
      { cat log >&2; exit 1; }
    grep -a ':CONSOLE' log || true)");
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  return outcome.out;
}

}  // namespace

TEST_CASE("pages draw and fit a phone with no console error and no name running as script") {
  const Shell shell;
  shell.write("room.yaml", R"yaml(
    name: "</title><script>console.log('name ran')</script>"
    duration: 8s
    network: {latency: 40ms, loss: 5%}
    clients: [{name: "<img src=x onerror=console.log(1)>"}, {name: "'onload='console.log(2)"}]
    events: [{at: 4s, for: 1s, network: {loss: 100%}}]
    gates: [inputs.missed <= 1%])yaml");
  std::vector<std::string> pages{html_of(hostile_result())};
  shell.run("laglab run room.yaml --set network.latency=10ms --save-baseline base.json");
  for (const std::string command :
       {"run", "run --seeds 2 --vary network.loss=0%,5%,20% --vary netcode.redundancy=1,8",
        "run --baseline base.json", "compare --seeds 10 --vary network.latency=10ms,40ms"}) {
    const Outcome outcome = shell.run("laglab " + command + " room.yaml --html -");
    REQUIRE_MESSAGE(outcome.status == 1, outcome.err);
    pages.push_back(outcome.out);
  }
  const std::size_t count = pages.size();
  for (std::size_t i = 0; i < count; ++i) pages.push_back(probed(pages[i]));
  const std::string console = console_after(pages);
  CAPTURE(console);
  CHECK(occurrences(console, "probe: 0 active, drawn, fits") == count);
  CHECK(occurrences(console, ":CONSOLE") == count);
}

TEST_CASE("the browser test notices markup that was let through") {
  std::string page = html_of({});
  page.insert(page.rfind("</main>"), std::string(hostile_name) + "<hr width=900>");
  const std::string console = console_after({page, probed(page)});
  CHECK(console == Holding("Content Security Policy"));
  CHECK(console == Holding("\"name ran\""));
  CHECK(console == Holding("probe: 2 active, blank, overflows"));
}

}  // namespace laglab
