// The program behind `./dev fuzz`: laglab_fuzz TARGET CORPUS|FILE [libFuzzer's options]. With no
// arguments it lists the targets.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "fuzz/mutate.hpp"
#include "fuzz/targets.hpp"

using namespace laglab;

namespace {

fuzz::Target chosen;

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

int LLVMFuzzerInitialize(int* argc, char*** argv) {
  char** words = *argv;
  for (const fuzz::Target& target : fuzz::all_targets()) {
    if (*argc == 1) fmt::print("{}\n", target.name);
    if (*argc > 2 && target.name == words[1]) chosen = target;
  }
  if (*argc == 1) std::exit(0);
  if (!chosen.take) {
    fmt::print(stderr, "give a target and a corpus; with no arguments, the targets are listed\n");
    std::exit(2);
  }
  if (std::filesystem::is_directory(words[2])) {
    for (const std::string& sample : chosen.samples())
      std::ofstream(fmt::format("{}/sample-{:x}", words[2], hash_text(sample))) << sample;
  }
  // libFuzzer would take the name for a corpus.
  words[1] = words[0];
  --*argc;
  ++*argv;
  return 0;
}

/// libFuzzer's own mutations seldom hit on an extreme number in a text.
std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most, unsigned seed) {
  Random random(seed);
  if (random.below(2) == 0) return LLVMFuzzerMutate(data, size, most);
  std::string input(data, size);
  fuzz::mutate(input, random);
  return input.copy(data, most);
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  chosen.accepts({data, size});
  return 0;
}
}
