// A range of a numeric setting as users type it, and the round values inside it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "metrics/units.hpp"
#include "scenario/scenario.hpp"

namespace laglab {

struct KeyRange {
  std::string key;
  Unit unit = Unit::number;
  double low = 0;
  double high = 0;

  /// `value` as the key takes it.
  std::string spell(double value) const { return spell_quantity(value, unit); }
  bool has_whole_ends() const;
};

/// Reads "LOW..HIGH", or one value for both. In "50..200ms" the unit serves both ends.
std::optional<KeyRange> read_range(const std::string& key, std::string_view text);
/// The same, but throws InputError unless it is a range that rises.
KeyRange parse_range(const std::string& key, std::string_view text);

/// Takes the axes that were typed as LOW..HIGH out of `axes`.
std::vector<KeyRange> take_ranges(std::vector<Axis>& axes);

/// `digits` times ten to the `exponent`, as the very double that its text reads as.
double decimal(double digits, int exponent);

/// The number with the fewest digits from `low` to `high`; of several, the nearest to the middle.
double roundest_within(double low, double high);

}  // namespace laglab
