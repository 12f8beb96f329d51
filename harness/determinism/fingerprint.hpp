// What a replay keeps of each tick: enough to say where two runs part, without the game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game/world.hpp"

namespace laglab {

/// The record that holds the state before tick 0.
inline constexpr std::int64_t start_tick = -1;

struct TickRecord {
  /// All 0, and before the start.
  explicit TickRecord(const GameSchema& schema);

  /// A small state is kept on every tick, and needs no sums or marks.
  bool is_small() const { return state_every == 1; }
  bool has_state() const { return (tick + 1) % state_every == 0; }

  std::int64_t tick = start_tick - 1;
  std::int64_t state_every;
  std::vector<Word> inputs;
  std::uint32_t checksum = 0;
  /// The words' sum, and their sum with a weight for each. If one word differs, the quotient of
  /// the two differences is its weight.
  std::uint32_t sum = 0;
  std::uint32_t weighted_sum = 0;
  /// An 8-bit hash for each column: one field of every entity of a type.
  std::vector<Word> marks;
  /// That of the last tick that had one.
  std::vector<Word> state;
};

std::size_t state_words(const GameSchema& schema);

class Fingerprinter {
 public:
  /// `schema` must outlive it.
  explicit Fingerprinter(const GameSchema& schema);

  /// The start, with no inputs, and then each tick in order.
  const TickRecord& take(ConstRow inputs, ConstRow state);

 private:
  void summarise(ConstRow state);

  const GameSchema& schema_;
  TickRecord record_;
  std::vector<std::uint32_t> weights_;
  /// Most words stay as they were, so the sums follow the changes from the last state. They are of
  /// all its words, and by column with their weights.
  std::vector<Word> last_;
  std::uint64_t sum_ = 0;
  std::vector<std::uint64_t> column_sums_;
};

/// The field in which two states that are not small differ, if there is only one.
std::optional<std::string> lone_difference(const GameSchema& schema, const TickRecord& first,
                                           const TickRecord& second);
/// Like "unit[?].x". Each column that differs is missed one time in 256.
std::vector<std::string> differing_columns(const GameSchema& schema, const TickRecord& first,
                                           const TickRecord& second);

}  // namespace laglab
