// The types of value that keys take: how each is described, read, checked and written back.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "metrics/units.hpp"
#include "scenario/roster.hpp"
#include "scenario/scenario.hpp"
#include "scenario/shape.hpp"
#include "scenario/yaml_tree.hpp"

namespace laglab {

/// What a value may depend on: the keys that stand before its own in the table.
struct Reading {
  const Scenario& scenario;
  Roster roster;
  /// The model comes from an override or a sweep, so the file may rightly hold keys of another.
  bool model_is_overridden = false;
};

template <class Value>
struct ValueType {
  /// With its unit and range, for the reference.
  std::string description;
  /// Throws InputError; the caller adds the key and the place.
  std::function<Value(const YamlNode&, Reading&)> read;
  /// Null leaves the key out.
  std::function<YamlPtr(const Value&, const Scenario&)> write;
  shape::Shape shape;
};

/// Both throw InputError on an empty value; the first also on a list or a map.
const std::string& text_of(const YamlNode& node);
/// A value that is not a list counts as a list of one.
std::vector<const YamlNode*> items_of(const YamlNode& node);

/// "unknown WHAT 'word'", then the nearest of `known`, or else a list of them.
std::string unknown_name(std::string_view what, std::string_view word,
                         const std::vector<std::string>& known);
/// The index in `names` of the one that `node` spells.
std::size_t choose(const YamlNode& node, std::string_view what,
                   const std::vector<std::string>& names);
std::string join(const std::vector<std::string>& words, std::string_view between = ", ");
std::string spell_time(Time time);
bool read_switch(const YamlNode& node);
/// These throw InputError outside `low` to `high`. Numbers are always decimal: 010 is ten.
std::uint64_t read_whole(std::string_view text, std::uint64_t low, std::uint64_t high);
double read_quantity(std::string_view text, Unit unit, double low, double high);
Time read_time(std::string_view text, Time low, Time high);

template <class Named>
std::vector<std::string> names_in(const std::vector<Named>& things) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const Named& thing : things) names.push_back(thing.name);
  return names;
}

ValueType<std::string> name_type();
ValueType<std::string> one_of(const std::vector<std::string>& names);
ValueType<bool> switch_type();
ValueType<int> whole_type(int low, int high);
ValueType<std::uint64_t> seed_type();
ValueType<double> quantity_type(Unit unit, double low, double high);
ValueType<Time> time_type(Time low, Time high);
ValueType<Rate> rate_type();
ValueType<Burst> burst_type();
ValueType<QueueLimit> queue_type();
ValueType<int> mtu_type();
/// Indices of clients, by their names or their groups'.
ValueType<std::vector<int>> selection_type();

/// `names` are those of the enumerators from `first` on.
template <class Enum>
ValueType<Enum> enum_type(const std::vector<std::string>& names, Enum first = {}) {
  const auto offset = static_cast<std::size_t>(first);
  return {one_of(names).description,
          [=](const YamlNode& node, Reading&) {
            return static_cast<Enum>(offset + choose(node, "value", names));
          },
          [=](const Enum& value, const Scenario&) {
            return value < first ? nullptr
                                 : yaml_text(names[static_cast<std::size_t>(value) - offset]);
          },
          shape::words(names)};
}

/// A value that is written only if it was set.
template <class Value>
ValueType<std::optional<Value>> if_set(const ValueType<Value>& type) {
  return {type.description, type.read,
          [write = type.write](const std::optional<Value>& value, const Scenario& scenario) {
            return value ? write(*value, scenario) : nullptr;
          },
          type.shape};
}

/// `word` stands for `meaning`, which may lie outside the range of `type`.
template <class Value>
ValueType<Value> or_word(const ValueType<Value>& type, const std::string& word, Value meaning) {
  return {type.description + ", or `" + word + "`",
          [=, read = type.read](const YamlNode& node, Reading& reading) {
            return fold_name(text_of(node)) == word ? meaning : read(node, reading);
          },
          [=, write = type.write](const Value& value, const Scenario& scenario) {
            return value == meaning ? yaml_text(word) : write(value, scenario);
          },
          shape::any_of({type.shape, shape::words({word})})};
}

}  // namespace laglab
