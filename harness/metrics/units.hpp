// Quantities as people type and read them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace laglab {

/// Values are held in metres, seconds, bytes, bytes a second, shares of 1, and events a second.
enum class Unit : std::uint8_t { number, metres, seconds, bytes, bytes_a_second, share, hertz };

/// In the order in which to try them on a text whose unit is not known.
inline constexpr std::array all_units{Unit::number, Unit::share, Unit::seconds,
                                      Unit::metres, Unit::bytes, Unit::bytes_a_second,
                                      Unit::hertz};

/// Reads "50ms", "5 %" or "4kB/s". Throws InputError with the cause and the spellings that would
/// work; the caller adds where the text stood.
double parse_quantity(std::string_view text, Unit unit);

/// All that may follow the number: "mm", "cm", "m", "km".
std::vector<std::string> unit_spellings(Unit unit);

/// About three significant digits, for tables: "2.11 kB/s". NaN, which stands for no samples, is
/// "-".
std::string format_quantity(double value, Unit unit);

/// Text that `parse_quantity` reads back as exactly `value`: "50ms".
std::string spell_quantity(double value, Unit unit);

}  // namespace laglab
