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

RangeCheck::RangeCheck(const Schema& type) : type_(&type) { add_row(type); }

RangeCheck::RangeCheck(const GameSchema& game) : game_(&game) {
  for (const Table& table : game.tables) {
    for (int index = 0; index < table.capacity; ++index) {
      lowest_.push_back(0);
      highest_.push_back(1);
      add_row(table.schema);
    }
  }
}

void RangeCheck::add_row(const Schema& type) {
  for (const Field& field : type.fields()) {
    const bool would_hide_nan = field.has(flag::position) && field.lowest() == not_a_number;
    lowest_.push_back(field.lowest() + (would_hide_nan ? 1 : 0));
    highest_.push_back(field.highest());
  }
}

RangeCheck::Origin RangeCheck::origin_of(std::size_t word) const {
  if (type_ != nullptr) return {type_->name(), &type_->fields()[word]};
  for (const Table* table = game_->tables.data();; ++table) {
    const Schema& type = table->schema;
    const std::size_t width = 1 + type.size();
    if (word < table->capacity * width) {
      return {fmt::format("{}[{}]", type.name(), word / width),
              word % width == 0 ? nullptr : &type.fields()[word % width - 1]};
    }
    word -= table->capacity * width;
  }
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
  const auto [row, field] = origin_of(at);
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
