// The one description of a flat type, from which its encoding, deltas, diffs and printing follow.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/vec3.hpp"

namespace laglab {

/// All state and input is rows of words, a word for each field, so any of it copies with memcpy.
using Word = std::int32_t;
using Row = std::span<Word>;
using ConstRow = std::span<const Word>;

/// The rows do not overlap.
[[gnu::always_inline]] inline void copy_row(ConstRow from, Row to) {
  // Most inputs take two moves of four words, which is quicker than a call.
  constexpr std::size_t move = 4;
  if (const std::size_t last = from.size() - move; last <= move) {
    std::memcpy(to.data(), from.data(), move * sizeof(Word));
    std::memcpy(to.data() + last, from.data() + last, move * sizeof(Word));
  } else {
    std::copy(from.begin(), from.end(), to.begin());
  }
}

inline bool same_row(ConstRow a, ConstRow b) { return std::equal(a.begin(), a.end(), b.begin()); }

/// Whether any of the listed fields is not 0.
inline bool any_set(ConstRow row, std::span<const std::size_t> fields) {
  for (const std::size_t field : fields) {
    if (row[field] != 0) return true;
  }
  return false;
}

/// A type's changed fields fit one 64-bit mask.
inline constexpr std::size_t max_fields = 64;

namespace flag {
inline constexpr unsigned is_signed = 1U << 0;
/// The first three such fields are x, y and z; `scale` gives metres.
inline constexpr unsigned position = 1U << 1;
/// Unsigned, and its range is one turn; `scale` gives degrees.
inline constexpr unsigned angle = 1U << 2;
/// Part of a body that `step_player` reads or writes. It may touch no other field.
inline constexpr unsigned predicted = 1U << 3;
/// Sent only to the player whose body it is.
inline constexpr unsigned owner_only = 1U << 4;
/// A counter that is odd while the body lives and goes up at each death, respawn and restart.
inline constexpr unsigned life = 1U << 5;
/// The two words of a body's own generator.
inline constexpr unsigned generator_state = 1U << 6;
inline constexpr unsigned generator_draws = 1U << 7;
/// An input that is a press, not a held state: it is never repeated for a missing input.
inline constexpr unsigned one_shot = 1U << 8;
/// An input that fires at what the player sees. The `random` script leaves it alone.
inline constexpr unsigned aimed = 1U << 9;
}  // namespace flag

struct Field {
  std::string name;
  int bits = 32;
  unsigned flags = 0;
  /// What 1 is worth to a person: metres, degrees, or a share of a stick's travel.
  double scale = 1;
  /// The width of a usual change, between two snapshots or two inputs. 0 marks a field that seldom
  /// changes; all such fields share one mask bit.
  int change_bits = 0;
  /// Low bits that other players are not sent.
  int coarse_bits = 0;

  bool has(unsigned wanted) const { return (flags & wanted) != 0; }
  Word lowest() const;
  Word highest() const;
};

class Schema {
 public:
  /// Throws std::invalid_argument, naming the field, when the fields cannot be encoded.
  Schema(std::string name, std::vector<Field> fields);

  const std::string& name() const { return name_; }
  const std::vector<Field>& fields() const { return fields_; }
  std::size_t size() const { return fields_.size(); }
  int total_bits() const;

  std::optional<std::size_t> find(std::string_view field_name) const;
  /// The indices of the fields that have any of `flags`, in order.
  std::vector<std::size_t> with(unsigned flags) const;

  bool has_position() const { return axis_scale_[0] != 0; }
  [[gnu::always_inline]] Vec3 position(ConstRow row) const {
    return {row[axis_[0]] * axis_scale_[0], row[axis_[1]] * axis_scale_[1],
            row[axis_[2]] * axis_scale_[2]};
  }

  /// The life counter; always 1 for a type that has none.
  Word life(ConstRow row) const { return life_ ? row[*life_] : 1; }
  bool is_alive(ConstRow row) const { return (life(row) & 1) != 0; }

  /// The first field with any of `flags` in which the rows differ.
  std::optional<std::size_t> first_difference(ConstRow a, ConstRow b, unsigned flags) const;
  /// A field's value in the units that people use.
  std::string print(std::size_t field, Word value) const;
  std::uint64_t hash() const;

 private:
  std::string name_;
  std::vector<Field> fields_;
  std::array<std::size_t, 3> axis_{};
  std::array<double, 3> axis_scale_{};
  std::optional<std::size_t> life_;
};

}  // namespace laglab
