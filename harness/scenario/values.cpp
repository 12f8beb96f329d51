#include "scenario/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "metrics/suggest.hpp"
#include "scenario/limits.hpp"

namespace laglab {

namespace {

void require_value(const YamlNode& node) {
  if (node.kind == YamlNode::Kind::empty) {
    throw InputError("the value is empty; give one, or remove the key");
  }
  if (node.is_text() && node.text.empty()) {
    throw InputError(
        "the value is empty, as is one that starts with `>` or `|`; give a plain value");
  }
}

std::string spell_range(Unit unit, double low, double high) {
  return fmt::format("{} to {}", spell_quantity(low, unit), spell_quantity(high, unit));
}

template <class Number>
YamlPtr write_number(Number value) {
  return yaml_literal(fmt::format("{}", value));
}

/// The number in "3" or "3 packets"; empty if `text` has another unit.
std::optional<std::string_view> packet_count(std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of("+-.0123456789"), text.size());
  const std::string unit =
      fold_name(text.substr(std::min(text.find_first_not_of(' ', end), text.size())));
  if (unit.empty() || unit == "packet" || unit == "packets") return text.substr(0, end);
  return std::nullopt;
}

shape::Shape packets_shape() {
  return shape::any_of({shape::number(1, 1e6), shape::number_with({"packet", "packets"})});
}

}  // namespace

std::uint64_t read_whole(std::string_view text, std::uint64_t low, std::uint64_t high) {
  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] =
      std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value);
  const std::string_view rest(stop, end);
  const bool is_whole =
      rest.empty() || (rest[0] == '.' && rest.find_first_not_of('0', 1) == std::string_view::npos);
  if (error != std::errc{} || !is_whole || value < low || value > high) {
    throw InputError(
        fmt::format("'{}' does not fit; give a whole number from {} to {}", text, low, high));
  }
  return value;
}

double read_quantity(std::string_view text, Unit unit, double low, double high) {
  const double value = parse_quantity(text, unit);
  if (!(value >= low && value <= high)) {
    throw InputError(
        fmt::format("'{}' is out of range; give {}", text, spell_range(unit, low, high)));
  }
  return value;
}

Time read_time(std::string_view text, Time low, Time high) {
  return from_seconds(read_quantity(text, Unit::seconds, to_seconds(low), to_seconds(high)));
}

const std::string& text_of(const YamlNode& node) {
  require_value(node);
  if (!node.is_text()) {
    throw InputError(fmt::format("found {}; give a single value",
                                 node.is_list() ? "a list" : "a block of keys"));
  }
  return node.text;
}

std::vector<const YamlNode*> items_of(const YamlNode& node) {
  require_value(node);
  if (!node.is_list()) return {&node};
  std::vector<const YamlNode*> items;
  items.reserve(node.items.size());
  for (const YamlPtr& item : node.items) {
    if (item->kind == YamlNode::Kind::empty) {
      refuse(item->place,
             "an item of the list is empty; remove the stray `-` or comma before this");
    }
    items.push_back(item.get());
  }
  return items;
}

std::string join(const std::vector<std::string>& words, std::string_view between) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : between).append(word);
  return text;
}

std::string unknown_name(std::string_view what, std::string_view word,
                         const std::vector<std::string>& known) {
  constexpr std::size_t most_listed = 20;  // Enough for the keys of any block.
  word = word.substr(0, limits::name_bytes);
  std::string advice = did_you_mean(word, known);
  if (advice.empty()) {
    const auto listed = static_cast<std::ptrdiff_t>(std::min(known.size(), most_listed));
    advice = fmt::format("; use {}{}{}", known.size() > 1 ? "one of " : "",
                         join({known.begin(), known.begin() + listed}),
                         known.size() > most_listed ? ", ..." : "");
  }
  return fmt::format("unknown {} '{}'{}", what, word, advice);
}

std::size_t choose(const YamlNode& node, std::string_view what,
                   const std::vector<std::string>& names) {
  const auto found = std::find(names.begin(), names.end(), fold_name(text_of(node)));
  if (found == names.end()) throw InputError(unknown_name(what, node.text, names));
  return found - names.begin();
}

std::string spell_time(Time time) { return spell_quantity(to_seconds(time), Unit::seconds); }

bool read_switch(const YamlNode& node) {
  const std::string word = fold_name(text_of(node));
  if (word == "on" || word == "true" || word == "yes" || word == "1") return true;
  if (word == "off" || word == "false" || word == "no" || word == "0") return false;
  throw InputError(fmt::format("'{}' is not a switch; write on or off", node.text));
}

ValueType<std::string> name_type() {
  return {
      "text",
      [](const YamlNode& node, Reading&) {
        const std::string& name = text_of(node);
        const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7f; };
        if (name.size() > limits::name_bytes || std::any_of(name.begin(), name.end(), is_control)) {
          throw InputError(
              fmt::format("a name is one line of at most {} bytes; look for an unclosed quote",
                          limits::name_bytes));
        }
        return name;
      },
      [](const std::string& name, const Scenario&) {
        return name.empty() ? nullptr : yaml_text(name);
      },
      shape::text()};
}

ValueType<std::string> one_of(const std::vector<std::string>& names) {
  return {"`" + join(names, "`, `") + "`",
          [=](const YamlNode& node, Reading&) { return names[choose(node, "value", names)]; },
          name_type().write, shape::words(names)};
}

ValueType<bool> switch_type() {
  return {"`on`, `off`", [](const YamlNode& node, Reading&) { return read_switch(node); },
          [](bool value, const Scenario&) { return yaml_literal(value ? "true" : "false"); },
          R"({"enum":["on","off","yes","no",true,false]})"};
}

ValueType<int> whole_type(int low, int high) {
  return {fmt::format("{} to {}", low, high),
          [=](const YamlNode& node, Reading&) {
            return static_cast<int>(read_whole(text_of(node), low, high));
          },
          [](int value, const Scenario&) { return write_number(value); }, shape::whole(low, high)};
}

ValueType<std::uint64_t> seed_type() {
  return {"0 to 2^64 - 1",
          [](const YamlNode& node, Reading&) { return read_whole(text_of(node), 0, UINT64_MAX); },
          // As text, since JSON's readers round large numbers.
          [](std::uint64_t seed, const Scenario&) { return yaml_text(std::to_string(seed)); },
          R"({"type":["integer","string"],"minimum":0,"pattern":"^[0-9]+$"})"};
}

ValueType<double> quantity_type(Unit unit, double low, double high) {
  return {
      spell_range(unit, low, high),
      [=](const YamlNode& node, Reading&) { return read_quantity(text_of(node), unit, low, high); },
      [=](double value, const Scenario&) { return yaml_text(spell_quantity(value, unit)); },
      shape::quantity(unit)};
}

ValueType<Time> time_type(Time low, Time high) {
  return {spell_range(Unit::seconds, to_seconds(low), to_seconds(high)),
          [=](const YamlNode& node, Reading&) { return read_time(text_of(node), low, high); },
          [](Time time, const Scenario&) { return yaml_text(spell_time(time)); },
          shape::quantity(Unit::seconds)};
}

ValueType<Rate> rate_type() {
  return {"1 to 1000, bare or in Hz",
          [](const YamlNode& node, Reading&) {
            return Rate{read_quantity(text_of(node), Unit::hertz, 1, 1000)};
          },
          [](const Rate& rate, const Scenario&) { return write_number(rate.hertz()); },
          shape::any_of({shape::number(1, 1000), shape::number_with(unit_spellings(Unit::hertz))})};
}

ValueType<Burst> burst_type() {
  const ValueType<Burst> length{
      "1 to 1000000 packets, 1ms to 1h",
      [](const YamlNode& node, Reading&) -> Burst {
        const auto packets = packet_count(text_of(node));
        if (packets)
          return {.packets = read_quantity(*packets, Unit::number, 1, limits::burst_packets)};
        return {.time = read_time(node.text, 1ms, 1h)};
      },
      [](const Burst& burst, const Scenario&) {
        return burst.packets > 0 ? write_number(burst.packets) : yaml_text(spell_time(burst.time));
      },
      shape::any_of({packets_shape(), shape::quantity(Unit::seconds)})};
  return or_word(length, "none", Burst{});
}

ValueType<QueueLimit> queue_type() {
  return {
      "1 to 1000000 packets, 1B to 1GB, or 1ms to 60s",
      [](const YamlNode& node, Reading&) -> QueueLimit {
        if (const auto packets = packet_count(text_of(node))) {
          return {.packets =
                      static_cast<std::int64_t>(read_whole(*packets, 1, limits::queue_packets))};
        }
        if (node.text.find_first_of("bB") == std::string::npos)
          return {.time = read_time(node.text, 1ms, 60s)};
        return {.bytes = static_cast<std::int64_t>(read_quantity(node.text, Unit::bytes, 1, 1e9))};
      },
      [](const QueueLimit& queue, const Scenario&) {
        if (queue.packets > 0) return write_number(queue.packets);
        return yaml_text(queue.bytes > 0
                             ? spell_quantity(static_cast<double>(queue.bytes), Unit::bytes)
                             : spell_time(queue.time));
      },
      shape::any_of(
          {packets_shape(), shape::quantity(Unit::bytes), shape::quantity(Unit::seconds)})};
}

ValueType<int> mtu_type() {
  constexpr int largest = 65535;  // IP's length field.
  return {fmt::format("0 to {} bytes", largest),
          [](const YamlNode& node, Reading&) {
            const bool is_bare = text_of(node).find_first_of("bB") == std::string::npos;
            if (is_bare) return static_cast<int>(read_whole(node.text, 0, largest));
            return static_cast<int>(read_quantity(node.text, Unit::bytes, 0, largest));
          },
          whole_type(0, largest).write,
          shape::any_of({shape::whole(0, largest), shape::quantity(Unit::bytes)})};
}

ValueType<std::vector<int>> selection_type() {
  return {"a group, a client, or a list of them",
          [](const YamlNode& node, Reading& reading) { return reading.roster.select(node); },
          [](const std::vector<int>& chosen, const Scenario& scenario) -> YamlPtr {
            if (chosen.empty()) return nullptr;
            std::vector<YamlPtr> names;
            for (std::string& name : names_of(chosen, scenario.clients))
              names.push_back(yaml_text(std::move(name)));
            return names.size() == 1 ? names[0] : yaml_list(std::move(names));
          },
          shape::list_of(shape::text())};
}

}  // namespace laglab
