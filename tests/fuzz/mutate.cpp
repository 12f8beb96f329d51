#include "fuzz/mutate.hpp"

#include <array>

namespace laglab::fuzz {

namespace {

constexpr auto extremes = std::to_array<std::string_view>({"0",
                                                           "1",
                                                           "-1",
                                                           "0.5",
                                                           "100",
                                                           "65536",
                                                           "2147483647",
                                                           "-2147483648",
                                                           "4294967295",
                                                           "9223372036854775807",
                                                           "-9223372036854775808",
                                                           "18446744073709551615",
                                                           "1e-9",
                                                           "1e18",
                                                           "1e38",
                                                           "1e308",
                                                           "-1e308",
                                                           "1e-320",
                                                           "nan",
                                                           "inf",
                                                           "null"});

/// About a line.
constexpr std::uint32_t longest_piece = 40;

void replace_number(std::string& input, std::size_t from, Random& random) {
  const std::size_t start = input.find_first_of("0123456789", from);
  if (start == std::string::npos) return;
  const std::size_t end = input.find_first_not_of("0123456789.", start);
  input.replace(start, end - start, extremes[random.below(extremes.size())]);
}

}  // namespace

void mutate(std::string& input, Random& random) {
  if (input.empty()) input = " ";
  const auto somewhere = [&] { return random.below(static_cast<std::uint32_t>(input.size())); };
  const std::size_t at = somewhere();
  const std::size_t length = 1 + random.below(longest_piece);
  const std::string piece = input.substr(somewhere(), length);
  switch (random.below(8)) {
    case 0: input[at] = static_cast<char>(input[at] ^ (1 << random.below(8))); break;
    case 1: input[at] = static_cast<char>(random.below(256)); break;
    case 2: input.erase(at, length); break;
    case 3: input.insert(at, piece); break;
    case 4: input.replace(at, length, piece); break;
    default: replace_number(input, at, random);
  }
}

}  // namespace laglab::fuzz
