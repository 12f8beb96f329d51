// An immutable YAML tree that knows where each value stood.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "metrics/errors.hpp"
#include "metrics/suggest.hpp"

namespace laglab {

struct Place {
  /// A file's name, or an override such as "--set seed=2".
  std::shared_ptr<const std::string> origin;
  /// From 1; both are 0 in an override.
  int line = 0;
  int column = 0;

  bool is_override() const { return line == 0; }
};

/// An InputError whose message already begins with its place.
class PlacedError : public InputError {
 public:
  using InputError::InputError;
};

[[noreturn]] void refuse(const Place& place, std::string_view message);

struct YamlNode;
/// Aliases share nodes, so a change is made by copying the path to it.
using YamlPtr = std::shared_ptr<const YamlNode>;

struct YamlEntry {
  /// Folded.
  std::string key;
  YamlPtr value;
  Place place;
};

struct YamlNode {
  /// `literal` is a number or truth value made for writing; all that is read is `text`.
  enum class Kind : std::uint8_t { empty, text, literal, list, map };

  Kind kind = Kind::empty;
  Place place;
  std::string text;
  std::vector<YamlPtr> items;
  std::vector<YamlEntry> entries;

  bool is_list() const { return kind == Kind::list; }
  bool is_map() const { return kind == Kind::map; }
  bool is_text() const { return kind == Kind::text; }
  /// Null when this is not a map with that key.
  const YamlNode* find(std::string_view key) const;
};

YamlPtr yaml_text(std::string text, Place place = {});
YamlPtr yaml_literal(std::string text);
YamlPtr yaml_list(std::vector<YamlPtr> items, Place place = {});
YamlPtr yaml_map(std::vector<YamlEntry> entries, Place place = {});

/// Reads one document, with aliases and `<<` resolved. If `start` is an override, so is every
/// place.
YamlPtr parse_yaml(std::string_view text, const Place& start);

std::string to_json(const YamlNode& node);
/// `map` is written as a block, with each list item on a line.
std::string to_yaml(const YamlNode& map);

}  // namespace laglab
