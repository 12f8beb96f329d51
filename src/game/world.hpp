// A game's changing state: tables of flat entities in one array.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "wire/schema.hpp"

namespace laglab {

/// Entities are numbered through the tables in order. Players' bodies come first, so a body's id
/// is its player's slot.
using EntityId = std::int32_t;
using Slot = std::int32_t;

struct Table {
  Schema schema;
  int capacity = 0;
};

/// The shape of a game's input and state.
struct GameSchema {
  Schema input;
  /// The first table has a row for each slot.
  std::vector<Table> tables;

  const Schema& body() const { return tables.front().schema; }
  int slots() const { return tables.front().capacity; }
};

class World {
 public:
  explicit World(const GameSchema& schema);

  EntityId size() const { return static_cast<EntityId>(places_.size()); }
  EntityId id_of(std::size_t table, int index) const { return first_id_[table] + index; }
  std::size_t table_of(EntityId id) const { return places_[id].table; }

  bool exists(EntityId id) const { return words_[places_[id].offset - 1] != 0; }
  Row row(EntityId id) { return {&words_[places_[id].offset], places_[id].width}; }
  ConstRow row(EntityId id) const { return {&words_[places_[id].offset], places_[id].width}; }

  /// Brings the entity into being with every field 0.
  Row create(EntityId id);
  void destroy(EntityId id);

  /// All of the state.
  ConstRow words() const { return words_; }
  Row words() { return words_; }

  /// A body within a copy of `words`, given the width of a body; empty if the slot has none.
  static ConstRow body_in(ConstRow words, Slot slot, std::size_t width) {
    const std::size_t start = slot * (width + 1);
    return words[start] != 0 ? words.subspan(start + 1, width) : ConstRow{};
  }

 private:
  /// The word before each row says whether the entity exists.
  struct Place {
    std::uint32_t offset;
    std::uint16_t width;
    std::uint16_t table;
  };

  std::vector<EntityId> first_id_;
  std::vector<Place> places_;
  std::vector<Word> words_;
};

}  // namespace laglab
