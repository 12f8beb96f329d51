#include "scenario/ping_line.hpp"

#include <algorithm>
#include <initializer_list>

namespace laglab {

namespace {

using Kind = PingLine::Kind;
constexpr std::size_t absent = std::string_view::npos;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_beyond_ascii(char letter) { return static_cast<unsigned char>(letter) >= 0x80; }

bool holds_any(std::string_view line, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](auto phrase) { return line.find(phrase) != absent; });
}

/// Removes the number that `text` starts with. A localised ping writes a decimal comma.
std::optional<double> take_number(std::string_view& text) {
  if (text.empty() || !is_digit(text[0])) return std::nullopt;
  double digits = 0;
  double scale = 1;
  const auto take_digits = [&](double step) {
    for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1)) {
      // The cap keeps absurd numbers finite and castable; their users refuse them.
      digits = std::min(digits * 10 + (text[0] - '0'), 1e18);
      if (digits < 1e18) scale *= step;
    }
  };
  take_digits(1);
  if (text.size() > 1 && (text[0] == '.' || text[0] == ',') && is_digit(text[1])) {
    text.remove_prefix(1);
    take_digits(10);
  }
  return digits / scale;
}

std::optional<double> number_after(std::string_view line, std::string_view label) {
  const std::size_t at = line.find(label);
  if (at == absent) return std::nullopt;
  line.remove_prefix(at + label.size());
  return take_number(line);
}

/// The first HH:MM:SS, as seconds into the day.
std::optional<double> time_of_day(std::string_view line) {
  for (std::size_t colon = line.find(':'); colon != absent; colon = line.find(':', colon + 1)) {
    std::size_t start = colon;
    while (start > 0 && is_digit(line[start - 1])) --start;
    // An IPv6 address can hold the same pattern.
    if (start == colon || colon - start > 2 || (start > 0 && line[start - 1] == ':')) continue;
    if (line.size() < colon + 6 || line[colon + 3] != ':') continue;
    std::string_view hour = line.substr(start, colon - start);
    std::string_view minute = line.substr(colon + 1, 2);
    std::string_view second = line.substr(colon + 4);
    const double hours = take_number(hour).value_or(0);
    const std::optional<double> minutes = take_number(minute);
    const std::optional<double> seconds = take_number(second);
    if (minutes && seconds && !second.starts_with("::"))
      return hours * 3600 + *minutes * 60 + *seconds;
  }
  return std::nullopt;
}

std::optional<double> stamp_of(std::string_view line) {
  std::string_view rest = line.substr(line.starts_with('[') ? 1 : 0);
  // Unix time has had ten digits since 2001.
  const std::optional<double> unix_time = take_number(rest);
  return unix_time >= 1e9 && unix_time < 1e10 ? unix_time : time_of_day(line);
}

/// Looks for "time=12.3 ms" or "time<1ms", with any word for time.
bool read_reply(std::string_view line, PingLine& read) {
  for (std::size_t sign = line.size();
       sign > 0 && (sign = line.find_last_of("=<", sign - 1)) != absent;) {
    std::string_view rest = line.substr(sign + 1);
    const std::optional<double> number = take_number(rest);
    if (!number || rest.empty()) continue;
    if (!rest.starts_with("ms") && !rest.starts_with(" ms") && !is_beyond_ascii(rest[0])) continue;
    read.milliseconds = line[sign] == '<' ? *number / 2 : *number;
    read.is_duplicate = rest.find("DUP") != absent;
    read.is_english = line.substr(0, sign).ends_with("time");
    return true;
  }
  return false;
}

std::optional<std::int64_t> sequence_number(std::string_view line) {
  for (const std::string_view label : {"seq=", "icmp_seq ", "icmp_req="}) {
    if (const auto number = number_after(line, label)) return static_cast<std::int64_t>(*number);
  }
  return std::nullopt;
}

bool read_summary(std::string_view line, PingLine& read) {
  const std::size_t label = line.find(" packets transmitted");
  if (label == absent) return line.find('=') != absent;
  std::string_view count = line.substr(0, label);
  count.remove_prefix(count.find_last_not_of("0123456789") + 1);
  read.sent = static_cast<std::int64_t>(take_number(count).value_or(0));
  read.elapsed_seconds = number_after(line, ", time ").value_or(0) / 1000;
  return true;
}

bool read_header(std::string_view line, PingLine& read) {
  if (line.find("Pinging ") != absent) return true;
  if (!holds_any(line, {"PING ", "PING6("}) || line.find("bytes") == absent) return false;
  // Linux counts from 1; macOS, the BSDs and BusyBox from 0.
  read.number = holds_any(line, {"): ", "PING6("}) ? 0 : 1;
  return true;
}

Kind kind_of(std::string_view line, PingLine& read) {
  read.number = sequence_number(line);
  if (read_reply(line, read)) return Kind::reply;
  // A reply with no time is the cut end of a log, not a loss.
  if (read.number && holds_any(line, {" ttl", " hlim", "bytes from"})) return Kind::blank;
  if (read.number || holds_any(line, {"timed out", "nreachable", "eneral failure",
                                      "transmit failed", "expired in transit", "Hardware error"})) {
    return Kind::failure;
  }
  if (read_header(line, read)) return Kind::header;
  if (read_summary(line, read)) return Kind::summary;
  if (line.ends_with(':')) return Kind::heading;
  // More than a timestamp holds, such as "Thu Aug" and "PM".
  constexpr int fewest_letters = 9;
  const auto is_letter = [](char letter) { return is_beyond_ascii(letter) || letter >= 'A'; };
  return std::ranges::count_if(line, is_letter) >= fewest_letters ? Kind::prose : Kind::blank;
}

}  // namespace

PingLine read_ping_line(std::string_view line) {
  PingLine read;
  if (line.starts_with('#')) return read;
  read.kind = kind_of(line, read);
  if (read.kind == Kind::reply) read.stamp = stamp_of(line);
  return read;
}

std::string_view take_line(std::string_view& text) {
  const auto end = static_cast<std::size_t>(
      std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }) -
      text.begin());
  std::string_view line = text.substr(0, end);
  text.remove_prefix(end);
  // Windows' ping ends its lines with two CRs when it is redirected.
  const std::size_t next = text.find_first_not_of('\r');
  text.remove_prefix(next != absent && text[next] == '\n' ? next + 1 : std::min(next, text.size()));
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

}  // namespace laglab
