// What one snapshot tells one client, and its coding against an earlier one.
#pragma once

#include <cstdint>
#include <vector>

#include "netcode/authoritative/room_format.hpp"

namespace laglab {

/// The client's own body, then each other entity's id and projected row, in order of id.
class View {
 public:
  /// Walks the entities other than the client's own body.
  class Cursor {
   public:
    Cursor(const RoomFormat& format, const View& view)
        : format_(&format), at_(view.words_.data() + format.own.width()), end_(view.end()) {}

    bool done() const { return at_ >= end_; }
    /// Above every real id when done, which keeps merges simple.
    EntityId id() const { return done() ? INT32_MAX : *at_; }
    ConstRow row() const { return {at_ + 1, format_->seen(*at_).width()}; }
    void next() { at_ += 1 + format_->seen(*at_).width(); }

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
  Row add(const RoomFormat& format, EntityId id) {
    const Row entry = extend(1 + format.seen(id).width());
    entry[0] = id;
    return entry.subspan(1);
  }

  ConstRow own(const RoomFormat& format) const { return {words_.data(), format.own.width()}; }
  std::uint64_t hash() const;

 private:
  const Word* end() const { return words_.data() + size_; }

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

 private:
  void list_differences(const View& view, const View& baseline);
  bool read_entities(BitReader& reader, View& view, const View& baseline) const;

  const RoomFormat& format_;
  View nothing_;
  std::vector<EntityId> removed_;
  std::vector<EntityId> added_;
};

}  // namespace laglab
