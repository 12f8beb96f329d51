// What one snapshot tells one client, and its coding against an earlier one.
#pragma once

#include <cstdint>
#include <vector>

#include "netcode/authoritative/room_format.hpp"

namespace laglab {

/// The client's own body, then each other entity's id and projected row, in order of id.
/// An entity that the budget had no room for is deferred: it is there, but its row is not news.
class View {
 public:
  /// Walks the entities other than the client's own body.
  class Cursor {
   public:
    Cursor(const RoomFormat& format, const View& view)
        : format_(&format), at_(view.words_.data() + format.own.width()), end_(view.end()) {}

    bool done() const { return at_ >= end_; }
    /// Above every real id when done, which keeps merges simple.
    EntityId id() const { return done() ? INT32_MAX : *at_ >> 1; }
    bool is_deferred() const { return (*at_ & 1) != 0; }
    ConstRow row() const { return {at_ + 1, format_->seen(*at_ >> 1).width()}; }
    void next() { at_ += 1 + format_->seen(*at_ >> 1).width(); }

    /// Moves on as far as `wanted`, and gives its row; empty if the view lacks it.
    ConstRow seek(EntityId wanted) {
      while (id() < wanted) next();
      return id() == wanted ? row() : ConstRow{};
    }

   private:
    const RoomFormat* format_;
    const Word* at_;
    const Word* end_;
  };

  /// Empties the view, and gives the own body's row to fill.
  Row start(const RoomFormat& format) {
    size_ = 0;
    return extend(format.own.width());
  }

  /// Gives the entity's row to fill, which is valid until the next call. Ids go up.
  Row add(const RoomFormat& format, EntityId id) { return add_entry(format, id, 0); }

  /// `before` is the entity's row in the baseline, or empty.
  void defer(const RoomFormat& format, EntityId id, ConstRow before) {
    const Row row = add_entry(format, id, 1);
    std::fill(row.begin(), row.end(), 0);
    copy_row(before, row);
  }

  ConstRow own(const RoomFormat& format) const { return {words_.data(), format.own.width()}; }
  std::uint64_t hash() const;

 private:
  const Word* end() const { return words_.data() + size_; }

  Row add_entry(const RoomFormat& format, EntityId id, Word deferred) {
    const Row entry = extend(1 + format.seen(id).width());
    entry[0] = id * 2 + deferred;
    return entry.subspan(1);
  }

  Row extend(std::size_t count) {
    size_ += count;
    if (size_ > words_.size()) words_.resize(size_);
    return {words_.data() + size_ - count, count};
  }

  std::vector<Word> words_;
  std::size_t size_ = 0;
};

/// Lists the ids that are gone and the ids that are new, then gives changed fields by mask and new
/// entities whole. With no baseline, everything is new.
class ViewCodec {
 public:
  explicit ViewCodec(const RoomFormat& format);

  void write(BitWriter& writer, const View& view, const View* baseline);
  bool read(BitReader& reader, View& view, const View* baseline);

  /// `before` is the entity's row in the baseline, or empty.
  void write_entity(BitWriter& writer, EntityId id, ConstRow row, ConstRow before) const;
  /// A view of nothing, for where there is no baseline.
  const View& or_nothing(const View* baseline) const { return baseline ? *baseline : nothing_; }

 private:
  void read_entity(BitReader& reader, View& view, EntityId id, ConstRow before) const;
  void list_differences(const View& view, const View& baseline);
  bool read_entities(BitReader& reader, View& view, const View& baseline) const;

  const RoomFormat& format_;
  bool may_defer_;
  View nothing_;
  std::vector<EntityId> removed_;
  std::vector<EntityId> added_;
};

}  // namespace laglab
