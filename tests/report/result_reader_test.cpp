#include "report/result_reader.hpp"

#include "support/scratch.hpp"
#include "support/text_checks.hpp"

using namespace laglab;

namespace {

std::string refusal_of_text(const std::string& text) {
  const Scratch scratch;
  scratch.write("result", text);
  return refusal_of([&] { read_result_file(scratch.path("result")); });
}

}  // namespace

TEST_CASE("a result past a limit is refused before it is held") {
  const std::string start = R"({"format": 1, "runs": [{"x": )";
  CHECK(refusal_of_text(start + std::string(100, '[')) == Holding("nested too deeply"));

  std::string keys = start + "{";
  for (int key = 0; key < 10'000; ++key) keys += R"("same": 0, )";
  CHECK(refusal_of_text(keys) == Holding("not whole JSON"));
  CHECK(refusal_of_text(keys + R"("more": 0)") == Holding("more than 10000 keys"));

  std::string values = start + "[";
  for (int value = 0; value < 4'000'000; ++value) values += "0,";
  CHECK(refusal_of_text(values) == Holding("more than 4000000 values"));
}
