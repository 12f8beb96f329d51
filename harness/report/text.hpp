// Users' text, made safe and fitted for a terminal or a shell.
#pragma once

#include <string>
#include <string_view>

namespace laglab {

/// Shows control characters and invalid UTF-8 as escapes such as \x1b.
std::string printable(std::string_view text);
/// The same, but line breaks stay.
std::string printable_lines(std::string_view text);

/// One printable word that a shell reads back as `text`.
std::string shell_quote(std::string_view text);

/// The columns that printable `text` takes up.
std::size_t display_width(std::string_view text);

/// At most `width` columns. The middle goes, since names often differ only at the end.
std::string shortened(std::string_view text, std::size_t width);

/// Breaks `text` at spaces, so that it fits between column `indent`, where it starts, and `width`.
std::string wrapped(std::string_view text, std::size_t indent, std::size_t width);

/// "1 gate", "2 gates".
std::string counted(std::size_t count, std::string_view noun);

/// The width that terminal output keeps within.
inline constexpr std::size_t terminal_columns = 100;

}  // namespace laglab
