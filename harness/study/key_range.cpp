#include "study/key_range.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "metrics/errors.hpp"

namespace laglab {

namespace {

/// Every power of ten up to this one is exact in a double.
constexpr int exact_exponent = 22;

std::optional<KeyRange> in_one_unit(const std::string& key, std::string_view low,
                                    std::string_view high) {
  for (const Unit unit : all_units) {
    try {
      return KeyRange{key, unit, parse_quantity(low, unit), parse_quantity(high, unit)};
    } catch (const InputError&) {
      continue;
    }
  }
  return std::nullopt;
}

bool is_range(const Axis& axis) {
  const std::string& text = axis.values.front();
  // A path such as ../trace is a value like any other.
  return axis.values.size() == 1 && text.find("..") != std::string::npos &&
         text.find("../") == std::string::npos;
}

}  // namespace

bool KeyRange::has_whole_ends() const {
  return (unit == Unit::number || unit == Unit::bytes) && low == std::floor(low) &&
         high == std::floor(high);
}

std::optional<KeyRange> read_range(const std::string& key, std::string_view text) {
  // "1...5" could be 1 to 5 or 1 to 0.5.
  if (text.find("...") != std::string_view::npos) return std::nullopt;
  const std::size_t dots = text.find("..");
  const std::string low(text.substr(0, dots));
  const std::string high(dots == std::string_view::npos ? text : text.substr(dots + 2));
  const std::string suffix =
      high.substr(std::min(high.find_first_not_of(" +-.0123456789"), high.size()));
  const std::optional<KeyRange> range = in_one_unit(key, low, high);
  return range ? range : in_one_unit(key, low + suffix, high);
}

KeyRange parse_range(const std::string& key, std::string_view text) {
  const std::optional<KeyRange> range = read_range(key, text);
  if (!range) {
    throw InputError(
        fmt::format("{}: '{}' is not a range; write two numbers of one kind, like 0..30%, "
                    "20ms..1s, 1..8 or 8kB/s..1Mbit/s",
                    key, text));
  }
  if (range->low > range->high) {
    throw InputError(fmt::format("{}: '{}' goes down from {} to {}; put the lower end first", key,
                                 text, range->spell(range->low), range->spell(range->high)));
  }
  return *range;
}

std::vector<KeyRange> take_ranges(std::vector<Axis>& axes) {
  std::vector<KeyRange> ranges;
  for (const Axis& axis : axes) {
    if (is_range(axis)) ranges.push_back(parse_range(axis.key, axis.values.front()));
  }
  std::erase_if(axes, is_range);
  return ranges;
}

double decimal(double digits, int exponent) {
  double power = 1;
  for (int step = 0; step < std::abs(exponent); ++step) power *= 10;
  return exponent < 0 ? digits / power : digits * power;
}

double roundest_within(double low, double high) {
  const double middle = (low + high) / 2;
  for (int exponent = exact_exponent; exponent >= -exact_exponent; --exponent) {
    const double value = decimal(std::floor(decimal(middle, -exponent) + 0.5), exponent);
    if (value >= low && value <= high) return value;
  }
  return middle;
}

}  // namespace laglab
