// Every fuzzing target, on its samples and on seeded mutations of them.
#include <doctest/doctest.h>

#include "fuzz/mutate.hpp"
#include "fuzz/targets.hpp"

namespace laglab::fuzz {
namespace {

constexpr int mutants_a_target = 300;

/// Gives how many of them were accepted.
int try_mutants(const Target& target, const Inputs& samples) {
  Random random(stream_seed(1, target.name));
  int accepted = 0;
  for (int index = 0; index < mutants_a_target; ++index) {
    std::string input = samples[index % samples.size()];
    for (int left = random.between(1, 2); left > 0; --left) mutate(input, random);
    CAPTURE(input);
    CHECK_NOTHROW(accepted += target.accepts(input) ? 1 : 0);
  }
  return accepted;
}

TEST_CASE("damaged input is used or refused and does nothing else") {
  for (const Target& target : all_targets()) {
    SUBCASE(target.name.c_str()) {
      const Inputs samples = target.samples();
      for (const std::string& sample : samples) {
        CAPTURE(sample);
        CHECK_NOTHROW(target.take(sample));
      }
      // Or the mutants would test no more than a checksum or the first line of a parser.
      CHECK(try_mutants(target, samples) >= mutants_a_target / 20);
    }
  }
}

}  // namespace
}  // namespace laglab::fuzz
