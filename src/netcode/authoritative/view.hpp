// What one snapshot tells one client, and its coding against an earlier one.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/prefetch.hpp"
#include "netcode/authoritative/room_format.hpp"

namespace laglab {

/// The client's own body, then each other entity's id and projected row, in order of id.
/// An entity that the budget had no room for is deferred: it is there, but its row is not news.
class View {
 public:
  /// Walks the entities other than the client's own body.
  template <class Cell>
  class Walker {
   public:
    Walker(const RoomFormat& format, auto& view) : at_(view.words_.data() + format.own.width()) {}

    bool done() const { return *at_ == end_mark; }
    /// Above every real id when done, which keeps merges simple.
    EntityId id() const { return *at_ >> id_shift; }
    bool is_deferred() const { return (*at_ & deferred_bit) != 0; }
    void set_deferred(bool deferred) {
      *at_ = (*at_ & ~deferred_bit) | (deferred ? deferred_bit : 0);
    }
    std::span<Cell> row() const {
      return {at_ + 1, static_cast<std::size_t>(*at_ & (deferred_bit - 1))};
    }
    const Word* entry() const { return at_; }
    void next() { at_ += 1 + row().size(); }

    /// Moves on as far as `wanted`, and gives its row; empty if the view lacks it.
    ConstRow seek(EntityId wanted) {
      while (id() < wanted) next();
      return id() == wanted ? row() : ConstRow{};
    }

   private:
    Cell* at_;
  };
  using Cursor = Walker<const Word>;
  using Editor = Walker<Word>;

  /// Empties the view, and gives the own body's row to fill.
  Row start(const RoomFormat& format) {
    size_ = 0;
    return extend(format.own.width());
  }

  /// Gives the entity's row to fill, which is valid until the next call. Ids go up.
  Row add(const RoomFormat& format, EntityId id) { return add_entry(format, id, 0); }

  /// `before` is the entity's row in the baseline, or empty.
  void defer(const RoomFormat& format, EntityId id, ConstRow before) {
    const Row row = add_entry(format, id, deferred_bit);
    std::fill(row.begin(), row.end(), 0);
    copy_row(before, row);
  }

  /// Adds the entities that lie between two entries of another view, in one copy.
  void add_run(const Word* first, const Word* end) {
    std::copy(first, end, extend(end - first).begin());
  }
  /// The entry after the last.
  const Word* end() const { return words_.data() + size_; }

  ConstRow own(const RoomFormat& format) const { return {words_.data(), format.own.width()}; }
  std::uint64_t hash() const;
  void prefetch() const { laglab::prefetch(words_.data(), size_); }

 private:
  /// An entry is one word and then the row. The word holds the width, then this bit, then the id.
  static constexpr Word deferred_bit = 2 * max_fields;
  static constexpr int id_shift = 8;
  static constexpr Word end_mark = INT32_MAX;

  Row add_entry(const RoomFormat& format, EntityId id, Word deferred) {
    const Row entry = extend(1 + format.seen(id).width());
    entry[0] = id << id_shift | deferred | static_cast<Word>(entry.size() - 1);
    return entry.subspan(1);
  }

  Row extend(std::size_t count) {
    size_ += count;
    if (size_ >= words_.size()) [[unlikely]]
      grow();
    words_[size_] = end_mark;
    return {words_.data() + size_ - count, count};
  }
  [[gnu::cold]] void grow();

  std::vector<Word> words_;
  std::size_t size_ = 0;
};

/// Lists the ids that are gone and the ids that are new, then gives changed fields by mask and new
/// entities whole. With no baseline, everything is new.
class ViewCodec {
 public:
  /// The snapshots that a view and its baseline are of. Every client that is sent an entity between
  /// the same two gets the same bits, so they are worked out once.
  struct Stamps {
    std::int64_t view = -1;
    std::int64_t baseline = -1;

    bool operator==(const Stamps&) const = default;
  };

  explicit ViewCodec(const RoomFormat& format);

  void write(BitWriter& writer, const View& view, const View* baseline,
             std::optional<Stamps> stamps = {});
  bool read(BitReader& reader, View& view, const View* baseline);

  /// `before` is the entity's row in the baseline, or empty.
  void write_entity(BitWriter& writer, EntityId id, ConstRow row, ConstRow before) const;
  /// A view of nothing, for where there is no baseline.
  const View& or_nothing(const View* baseline) const { return baseline ? *baseline : nothing_; }

 private:
  struct Delta {
    Stamps stamps;
    BitWriter bits;
  };

  const BitWriter& shared_delta(EntityId id, ConstRow row, ConstRow before, Stamps stamps);

  void list_differences(const View& view, const View& baseline);
  /// Gives `view` the baseline's entities, less those removed, and blanks for those added.
  bool carry_over(View& view, const View& baseline) const;
  void read_entities(BitReader& reader, View& view) const;

  const RoomFormat& format_;
  bool may_defer_;
  View nothing_;
  /// By entity, and then by the baseline's last bit: most clients have one of two.
  std::vector<Delta> deltas_;
  std::vector<EntityId> removed_;
  std::vector<EntityId> added_;
};

}  // namespace laglab
