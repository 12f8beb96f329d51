// Each of our parsers as a function of any bytes, for libFuzzer and for the seeded mutations.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "metrics/errors.hpp"

namespace laglab::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  std::string name;
  /// Good inputs, for mutations to start from.
  std::function<Inputs()> samples;
  /// Reads the input, and uses it as the program would. It may throw InputError and nothing else.
  std::function<void(std::string_view)> take;

  bool accepts(std::string_view input) const try {
    take(input);
    return true;
  } catch (const InputError&) {
    return false;
  }
};

inline void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::logic_error(otherwise);
}

std::vector<Target> text_targets();
std::vector<Target> file_targets();
std::vector<Target> wire_targets();

inline std::vector<Target> all_targets() {
  std::vector<Target> all;
  for (const auto& some : {text_targets(), file_targets(), wire_targets()})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

}  // namespace laglab::fuzz
