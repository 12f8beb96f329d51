// JSON as one flat list of nodes, which is read twice as fast as nlohmann's own ordered tree.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <variant>

#include "metrics/errors.hpp"

namespace laglab {

/// A value, which all that it holds follows in memory.
struct JsonNode {
  struct List {};
  struct Object {};

  struct Iterator {
    const JsonNode* node;

    const JsonNode& operator*() const { return *node; }
    void operator++() { node += node->span; }
    bool operator==(const Iterator&) const = default;
  };

  /// Empty unless it is a member of an object.
  std::string_view key;
  std::variant<std::nullptr_t, bool, std::int64_t, double, std::string_view, List, Object> value;
  /// How many items or members it has, and how many nodes it takes up.
  std::uint32_t size = 0;
  std::uint32_t span = 1;

  template <class Kind>
  bool is() const {
    return std::holds_alternative<Kind>(value);
  }
  Iterator begin() const { return {this + 1}; }
  Iterator end() const { return {this + span}; }
  /// The last member of that name, or null.
  const JsonNode* find(std::string_view name) const;
  /// As JSON with no spaces.
  std::string text() const;
};

class BrokenJson : public InputError {
 public:
  using InputError::InputError;
};

/// Nodes last only for the call that they are given to.
struct JsonVisitor {
  /// Each member of the top-level object, as it begins, so with nothing inside it yet.
  std::function<void(const JsonNode&)> on_member;
  /// The items of the top-level list of this name come one by one, and are left out of the whole.
  std::string_view streamed;
  std::function<void(const JsonNode&)> on_item;
  std::function<void(const JsonNode&)> on_whole;
};

/// Throws BrokenJson, or InputError as soon as a tree would take too much stack, time or memory.
void read_json(std::istream& stream, const JsonVisitor& visitor);

}  // namespace laglab
