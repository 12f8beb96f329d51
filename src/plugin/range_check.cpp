#include "plugin/range_check.hpp"

#include <fmt/core.h>

#include <cstring>

namespace laglab {

namespace {

/// What `laglab_game_round` makes of NaN, as does a cast on x86.
constexpr Word not_a_number = INT32_MIN;

/// A whole world is checked on every tick, so words are compared four at a time.
using Lanes = Word __attribute__((vector_size(16)));
constexpr std::size_t lanes = sizeof(Lanes) / sizeof(Word);

Lanes lanes_at(const Word* words) {
  Lanes loaded;
  std::memcpy(&loaded, words, sizeof loaded);
  return loaded;
}

}  // namespace

RangeCheck::RangeCheck(const Schema& type) { add_row(type, -1); }

RangeCheck::RangeCheck(const GameSchema& game) {
  for (const Table& table : game.tables) {
    for (int index = 0; index < table.capacity; ++index) {
      add_word({&table.schema, nullptr, index}, 0, 1);
      add_row(table.schema, index);
    }
  }
}

void RangeCheck::add_row(const Schema& type, int index) {
  for (const Field& field : type.fields()) {
    const bool would_hide_nan = field.has(flag::position) && field.lowest() == not_a_number;
    add_word({&type, &field, index}, field.lowest() + (would_hide_nan ? 1 : 0), field.highest());
  }
}

void RangeCheck::add_word(Origin origin, Word lowest, Word highest) {
  origins_.push_back(origin);
  lowest_.push_back(lowest);
  highest_.push_back(highest);
}

std::uint32_t RangeCheck::strays(ConstRow words) const {
  Lanes outside{};
  std::size_t at = 0;
  for (; at + lanes <= words.size(); at += lanes) {
    const Lanes values = lanes_at(&words[at]);
    outside |= (values < lanes_at(&lowest_[at])) | (values > lanes_at(&highest_[at]));
  }
  for (; at < words.size(); ++at)
    outside[0] |= static_cast<Word>(words[at] < lowest_[at] || words[at] > highest_[at]);
  return outside[0] | outside[1] | outside[2] | outside[3];
}

void RangeCheck::refuse(ConstRow words, const char* culprit) const {
  std::size_t at = 0;
  while (words[at] >= lowest_[at] && words[at] <= highest_[at]) ++at;
  const auto [type, field, index] = origins_[at];
  const std::string row = index < 0 ? type->name() : fmt::format("{}[{}]", type->name(), index);
  if (field == nullptr) {
    throw PluginFault("value_out_of_range", row,
                      fmt::format("{} wrote {} just before {}; look for an index past the end of a "
                                  "row",
                                  culprit, words[at], row));
  }
  const std::string name = row + "." + field->name;
  if (words[at] == not_a_number) {
    throw PluginFault(
        "not_a_number", name,
        fmt::format("{} left NaN, an infinity or a number past 32 bits in {}", culprit, name));
  }
  throw PluginFault("value_out_of_range", name,
                    fmt::format("{} left {} in {}, whose {} bits hold {} to {}; clamp the value or "
                                "widen the field",
                                culprit, words[at], name, field->bits, lowest_[at], highest_[at]));
}

}  // namespace laglab
