#include "determinism/fingerprint.hpp"

#include <fmt/core.h>

#include <bit>

#include "core/hash.hpp"
#include "game/world_diff.hpp"
#include "netcode/peer/peer_tick.hpp"

namespace laglab {

namespace {

// These are part of the replay format.
constexpr std::uint64_t prime = (std::uint64_t{1} << 31) - 1;
/// Any `duel` is small.
constexpr std::size_t small_state_words = 128;
/// A larger state is kept so seldom that it comes to about this many words a tick.
constexpr std::size_t stored_words_a_tick = 16;

std::uint32_t weight_of(std::size_t word) {
  return static_cast<std::uint32_t>(1 + scramble(word + 1) % (prime - 1));
}

std::size_t columns_of(const GameSchema& schema) {
  std::size_t columns = 0;
  for (const Table& table : schema.tables) columns += 1 + table.schema.size();
  return columns;
}

std::int64_t state_interval(std::size_t words) {
  if (words <= small_state_words) return 1;
  return static_cast<std::int64_t>(std::bit_ceil(words) / stored_words_a_tick);
}

}  // namespace

std::size_t state_words(const GameSchema& schema) {
  std::size_t words = 0;
  for (const Table& table : schema.tables) words += table.capacity * (1 + table.schema.size());
  return words;
}

TickRecord::TickRecord(const GameSchema& schema)
    : state_every(state_interval(state_words(schema))),
      inputs(schema.slots() * frame_width(schema)),
      marks(columns_of(schema)),
      state(state_words(schema)) {}

Fingerprinter::Fingerprinter(const GameSchema& schema)
    : schema_(schema),
      record_(schema),
      last_(record_.state.size()),
      column_sums_(record_.marks.size()) {
  for (std::size_t word = 0; word < record_.state.size(); ++word)
    weights_.push_back(weight_of(word));
}

const TickRecord& Fingerprinter::take(ConstRow inputs, ConstRow state) {
  ++record_.tick;
  copy_row(inputs, record_.inputs);
  record_.checksum = static_cast<std::uint32_t>(
      hash_bytes({reinterpret_cast<const std::uint8_t*>(state.data()), state.size_bytes()}));
  if (record_.has_state()) copy_row(state, record_.state);
  if (!record_.is_small()) summarise(state);
  return record_;
}

void Fingerprinter::summarise(ConstRow state) {
  std::uint64_t weighted_sum = 0;
  std::size_t first_word = 0;
  std::size_t column = 0;
  for (const Table& table : schema_.tables) {
    const std::size_t width = 1 + table.schema.size();
    const std::size_t end = first_word + table.capacity * width;
    for (std::size_t top = first_word; top < first_word + width; ++top, ++column) {
      std::uint64_t& column_sum = column_sums_[column];
      for (std::size_t word = top; word < end; word += width) {
        if (state[word] == last_[word]) continue;
        const std::uint64_t was = static_cast<std::uint32_t>(last_[word]);
        const std::uint64_t now = static_cast<std::uint32_t>(last_[word] = state[word]);
        sum_ += now - was;
        column_sum += now * weights_[word] % prime - was * weights_[word] % prime;
      }
      weighted_sum += column_sum;
      record_.marks[column] = static_cast<Word>(scramble(column_sum) >> 56);
    }
    first_word = end;
  }
  record_.sum = static_cast<std::uint32_t>(sum_ % prime);
  record_.weighted_sum = static_cast<std::uint32_t>(weighted_sum % prime);
}

std::optional<std::string> lone_difference(const GameSchema& schema, const TickRecord& first,
                                           const TickRecord& second) {
  const auto minus = [](std::uint64_t a, std::uint64_t b) { return (a + 3 * prime - b) % prime; };
  const std::uint64_t change = minus(first.sum, second.sum);
  const std::uint64_t weighted_change = minus(first.weighted_sum, second.weighted_sum);
  for (std::size_t word = 0; change != 0 && word < first.state.size(); ++word) {
    if (change * weight_of(word) % prime != weighted_change) continue;
    std::vector<Word> changed = first.state;
    changed[word] ^= 1;
    return differing_fields(schema, first.state, changed, 1).front().field;
  }
  return std::nullopt;
}

std::vector<std::string> differing_columns(const GameSchema& schema, const TickRecord& first,
                                           const TickRecord& second) {
  std::vector<std::string> names;
  std::size_t mark = 0;
  for (const Table& table : schema.tables) {
    for (std::size_t column = 0; column <= table.schema.size(); ++column, ++mark) {
      if (first.marks[mark] == second.marks[mark]) continue;
      names.push_back(fmt::format("{}[?].{}", table.schema.name(),
                                  column > 0 ? table.schema.fields()[column - 1].name : "exists"));
    }
  }
  return names;
}

}  // namespace laglab
