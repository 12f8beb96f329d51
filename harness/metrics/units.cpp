#include "metrics/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <vector>

#include "metrics/errors.hpp"
#include "metrics/suggest.hpp"

namespace laglab {

namespace {

/// One of these is 10^exponent * factor of the base unit. The power of ten is applied to the text
/// before it is converted, so that "50ms" is the same double as "0.05s".
struct Suffix {
  std::string_view text;
  int exponent = 0;
  double factor = 1;
};

struct Dimension {
  /// Completes "'x' is not ...".
  std::string_view noun;
  std::string_view examples;
  /// Those that we write, smallest first.
  std::vector<Suffix> written;
  std::vector<Suffix> also_read;
};

const Dimension& dimension_of(Unit unit) {
  static const Dimension number{"a number", "3 or 0.5", {{""}}, {}};
  static const Dimension metres{
      "a distance", "5mm, 1cm or 2m", {{"mm", -3}, {"cm", -2}, {"m"}}, {{"km", 3}}};
  static const Dimension seconds{"a time",
                                 "500us, 50ms, 2s, 10min, 1h or 1d",
                                 {{"us", -6}, {"ms", -3}, {"s"}},
                                 {{"ns", -9},
                                  {"\u00b5s", -6},
                                  {"\u03bcs", -6},
                                  {"sec"},
                                  {"min", 0, 60},
                                  {"h", 0, 3600},
                                  {"d", 0, 86400}}};
  static const Dimension bytes{"a size",
                               "1200B, 64kB or 1MiB",
                               {{"B"}, {"kB", 3}, {"MB", 6}},
                               {{"bytes"}, {"GB", 9}, {"KiB", 0, 1024}, {"MiB", 0, 1024 * 1024}}};
  static const Dimension data_rate{"a data rate",
                                   "500B/s, 4kB/s, 256kbit/s or 10Mbit/s",
                                   {{"B/s"}, {"kB/s", 3}, {"MB/s", 6}},
                                   {{"GB/s", 9},
                                    {"KiB/s", 0, 1024},
                                    {"MiB/s", 0, 1024 * 1024},
                                    {"bit/s", 0, 0.125},
                                    {"kbit/s", 3, 0.125},
                                    {"Mbit/s", 6, 0.125},
                                    {"Gbit/s", 9, 0.125},
                                    {"kbit", 3, 0.125},
                                    {"Mbit", 6, 0.125},
                                    {"Gbit", 9, 0.125}}};
  static const Dimension share{"a share", "5% or 0.1%", {{"%", -2}}, {}};
  static const Dimension hertz{"a rate", "60, 60Hz or 0.5/s", {{"Hz"}}, {{""}, {"/s"}}};
  switch (unit) {
    case Unit::metres: return metres;
    case Unit::seconds: return seconds;
    case Unit::bytes: return bytes;
    case Unit::bytes_a_second: return data_rate;
    case Unit::share: return share;
    case Unit::hertz: return hertz;
    case Unit::number: break;
  }
  return number;
}

/// Also drops the no-break spaces that come with text copied from a document.
std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00a0", "\u202f"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

bool starts_with_digit(std::string_view text) {
  return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

/// The decimal number that `text` starts with; empty if none, as for "nan" and "inf".
std::string_view leading_number(std::string_view text) {
  const std::size_t first_digit = text.find_first_not_of("-.");
  if (first_digit == std::string_view::npos || !starts_with_digit(text.substr(first_digit))) {
    return {};
  }
  double ignored = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), ignored).ptr;
  return text.substr(0, end - text.data());
}

/// `number` times 10^exponent, rounded once; empty if a double cannot hold it.
std::optional<double> shifted(std::string_view number, int exponent) {
  const std::size_t mark = std::min(number.find_first_of("eE"), number.size());
  std::string_view own = number.substr(std::min(mark + 1, number.size()));
  if (own.starts_with('+')) own.remove_prefix(1);
  std::int16_t own_exponent = 0;
  if (!own.empty() &&
      std::from_chars(own.data(), own.data() + own.size(), own_exponent).ec != std::errc{}) {
    return std::nullopt;
  }
  const std::string text = fmt::format("{}e{}", number.substr(0, mark), own_exponent + exponent);
  double value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc{}) {
    return std::nullopt;
  }
  return value;
}

const Suffix* find_suffix(const Dimension& dimension, std::string_view text) {
  const std::string folded = fold_name(text);
  for (const auto* suffixes : {&dimension.written, &dimension.also_read}) {
    for (const Suffix& suffix : *suffixes) {
      if (fold_name(suffix.text) == folded) return &suffix;
    }
  }
  return nullptr;
}

/// "kbps" is bits to a game developer and bytes to netem, and "kb" is written for either.
void refuse_bits_or_bytes(std::string_view number, std::string_view suffix, Unit unit) {
  if (unit != Unit::bytes && unit != Unit::bytes_a_second) return;
  const std::size_t prefix_size = suffix.find_first_of("kKmMgG") == 0 ? 1 : 0;
  const std::string_view rest = suffix.substr(prefix_size);
  const bool is_rate = unit == Unit::bytes_a_second;
  if (is_rate ? fold_name(rest) != "bps" && rest != "b/s" : rest != "b") return;
  std::string prefix = fold_name(suffix.substr(0, prefix_size));
  if (prefix == "m") prefix = "M";
  if (prefix == "g") prefix = "G";
  const std::string amount = std::string(number) + prefix;
  throw InputError(fmt::format(
      "'{}{}' could mean bits or bytes; write {}", number, suffix,
      is_rate ? fmt::format("{0}bit/s for bits or {0}B/s for bytes", amount) : amount + "B"));
}

/// What a bare `number` may have meant.
std::string with_units(std::string_view number, double value, Unit unit) {
  switch (unit) {
    case Unit::seconds: return fmt::format("{0}ms or {0}s", number);
    case Unit::metres: return fmt::format("{0}cm or {0}m", number);
    case Unit::bytes: return fmt::format("{0}B or {0}kB", number);
    case Unit::bytes_a_second: return fmt::format("{0}B/s, {0}kB/s or {0}kbit/s", number);
    default: break;
  }
  if (std::abs(value) > 1) return fmt::format("{}%", number);
  return fmt::format("{}% or {}", number, spell_quantity(value, Unit::share));
}

/// The largest suffix that leaves at least `one` of it.
const Suffix& fitting_suffix(double value, Unit unit, double one) {
  const std::vector<Suffix>& written = dimension_of(unit).written;
  const std::string text = fmt::format("{}", std::abs(value));
  for (auto suffix = written.rbegin(); suffix != written.rend(); ++suffix) {
    if (shifted(text, -suffix->exponent).value_or(0) >= one) return *suffix;
  }
  return written.front();
}

}  // namespace

double parse_quantity(std::string_view text, Unit unit) {
  const Dimension& dimension = dimension_of(unit);
  text = trimmed(text);
  const auto not_a_quantity = [&] {
    return InputError(
        fmt::format("'{}' is not {}; write it like {}", text, dimension.noun, dimension.examples));
  };
  const std::string_view body = text.substr(text.starts_with('+') && !text.starts_with("+-"));
  const std::string_view number = leading_number(body);
  if (number.empty()) throw not_a_quantity();
  const std::string_view suffix_text = trimmed(body.substr(number.size()));
  if (suffix_text.starts_with(',') && starts_with_digit(suffix_text.substr(1))) {
    throw InputError(fmt::format(
        "'{}' has a comma; write a decimal comma as a point ({}.{}), and no thousands separator",
        text, number, suffix_text.substr(1)));
  }
  refuse_bits_or_bytes(number, suffix_text, unit);

  const Suffix* suffix = find_suffix(dimension, suffix_text);
  if (!suffix && !suffix_text.empty()) throw not_a_quantity();
  const std::optional<double> amount = shifted(number, suffix ? suffix->exponent : 0);
  const double value = amount.value_or(HUGE_VAL) * (suffix ? suffix->factor : 1);
  if (!std::isfinite(value)) throw InputError(fmt::format("'{}' is out of range", text));
  if (value == 0) return 0;  // Never -0.
  if (!suffix) {
    throw InputError(
        fmt::format("'{}' needs a unit; write {}", text, with_units(number, value, unit)));
  }
  return value;
}

std::vector<std::string> unit_spellings(Unit unit) {
  const Dimension& dimension = dimension_of(unit);
  std::vector<std::string> spellings;
  for (const auto* suffixes : {&dimension.written, &dimension.also_read}) {
    for (const Suffix& suffix : *suffixes) spellings.emplace_back(suffix.text);
  }
  return spellings;
}

std::string format_quantity(double value, Unit unit) {
  if (std::isnan(value)) return "-";
  if (value == 0) return "0";
  // 999.7 ms rounds to 1.00 s, so it takes the larger unit.
  const Suffix& suffix = fitting_suffix(value, unit, 0.9995);
  const double amount = shifted(fmt::format("{}", value), -suffix.exponent).value_or(value);
  const double size = std::abs(amount);
  std::string text;
  if (size < 0.01) {
    text = fmt::format("{:.2g}", amount);
  } else if (size >= 99.95 || (unit == Unit::number && amount == std::floor(amount))) {
    text = fmt::format("{:.0f}", amount);
  } else {
    text = fmt::format("{:.{}f}", amount, size >= 9.995 ? 1 : size >= 0.09995 ? 2 : 3);
  }
  if (unit != Unit::number && unit != Unit::share) text += ' ';
  return text.append(suffix.text);
}

std::string spell_quantity(double value, Unit unit) {
  if (value == 0) return "0";
  // A minute stays "60s", as people write it.
  if (unit == Unit::seconds && value > 60 && value < 0x1p53) {
    for (const std::string_view text : {"d", "h", "min"}) {
      const double length = find_suffix(dimension_of(unit), text)->factor;
      if (std::fmod(value, length) == 0) return fmt::format("{}{}", value / length, text);
    }
  }
  const std::string exact = fmt::format("{}", value);
  const Suffix& suffix = fitting_suffix(value, unit, 1);
  const std::string plain = fmt::format("{}", shifted(exact, -suffix.exponent).value_or(value));
  if (shifted(plain, suffix.exponent) == value) return plain + std::string(suffix.text);
  // With all 17 digits in use the shifted double may lose the last, so only the exponent moves.
  const std::string scientific = fmt::format("{:.16e}", value);
  const std::size_t mark = scientific.find('e');
  return fmt::format("{}e{}{}", scientific.substr(0, mark),
                     std::stoi(scientific.substr(mark + 1)) - suffix.exponent, suffix.text);
}

}  // namespace laglab
