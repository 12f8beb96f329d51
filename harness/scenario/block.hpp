// A block of keys as rows of a table, and the reading and writing that follow from the rows.
#pragma once

#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "scenario/values.hpp"

namespace laglab {

/// What is known of a key without its C++ type.
struct KeyFacts {
  std::string name;
  std::string type;
  std::string meaning;
  /// Empty when the default is the value that a new struct holds.
  std::string fallback;
  shape::Shape shape;
};

template <class Target>
struct Key : KeyFacts {
  std::function<void(Target&, const YamlNode&, Reading&)> read;
  /// Null, or a null result, leaves the key out of the effective settings.
  std::function<YamlPtr(const Target&, const Scenario&)> write;

  /// The same key, for some models alone. `models` names them.
  Key only_for(bool (*applies)(Model), const std::string& models) const {
    Key narrowed = *this;
    narrowed.meaning = models + ": " + meaning;
    narrowed.read = [=, always = read](Target& target, const YamlNode& node, Reading& reading) {
      if (applies(reading.scenario.model)) {
        always(target, node, reading);
      } else if (!reading.model_is_overridden || node.place.is_override()) {
        throw InputError("it has no effect under this model; remove it, or use model: " + models);
      }
    };
    narrowed.write = [=, always = write](const Target& target, const Scenario& scenario) {
      return applies(scenario.model) ? always(target, scenario) : nullptr;
    };
    return narrowed;
  }

  /// The same key, written only where `applies` holds.
  Key written_if(bool (*applies)(const Target&)) const {
    return {*this, read, [applies, always = write](const Target& target, const Scenario& scenario) {
              return applies(target) ? always(target, scenario) : nullptr;
            }};
  }
};

template <class Target>
struct Block {
  /// What `shape::block` knows it by.
  std::string name;
  std::string title;
  /// Read in this order, whatever the order in the file.
  std::vector<Key<Target>> keys;
};

/// A row for a key that is stored in `member`.
template <class Target, class Owner, class Value>
Key<Target> key(std::string name, Value Owner::*member, const ValueType<Value>& type,
                std::string meaning, std::string fallback = {}) {
  return {{std::move(name), type.description, std::move(meaning), std::move(fallback), type.shape},
          [member, read = type.read](Target& target, const YamlNode& node, Reading& reading) {
            target.*member = read(node, reading);
          },
          [member, write = type.write](const Target& target, const Scenario& scenario) {
            return write(target.*member, scenario);
          }};
}

/// Refuses `node` unless it is a map with only `known` keys.
void require_keys(const YamlNode& node, const std::vector<std::string>& known);

/// Runs `read`, putting `place` and `key` before the message of an error that has no place yet.
void read_at(const Place& place, std::string_view key, const std::function<void()>& read);

/// A single value that stands for a block, as the block that holds it under `key`.
YamlNode spelled_out(const YamlNode& node, const std::string& key);

template <class Target>
void read_keys(const Block<Target>& block, const YamlNode& node, Target& target, Reading& reading) {
  for (const Key<Target>& row : block.keys) {
    if (const YamlNode* value = node.find(row.name)) {
      read_at(value->place, row.name, [&] { row.read(target, *value, reading); });
    }
  }
}

template <class Target>
void read_block(const Block<Target>& block, const YamlNode& node, Target& target,
                Reading& reading) {
  require_keys(node, names_in(block.keys));
  read_keys(block, node, target, reading);
}

template <class Target>
std::vector<YamlEntry> write_keys(const Block<Target>& block, const Target& target,
                                  const Scenario& scenario) {
  std::vector<YamlEntry> entries;
  for (const Key<Target>& row : block.keys) {
    if (YamlPtr value = row.write ? row.write(target, scenario) : nullptr) {
      entries.push_back({row.name, std::move(value)});
    }
  }
  return entries;
}

}  // namespace laglab
