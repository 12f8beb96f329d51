// Packs rows into bits as their schema says: whole, or as the changes from another row.
#pragma once

#include <cstdint>
#include <vector>

#include "wire/bits.hpp"
#include "wire/schema.hpp"

namespace laglab {

class RowCodec {
 public:
  explicit RowCodec(const Schema& schema);

  void write_whole(BitWriter& writer, ConstRow row) const;
  void read_whole(BitReader& reader, Row row) const;

  /// One bit if nothing changed; otherwise a mask and each changed field. Given `before_base`, an
  /// angle is expected to keep turning as it did from that row to `base`.
  void write_delta(BitWriter& writer, ConstRow row, ConstRow base, ConstRow before_base = {}) const;
  void read_delta(BitReader& reader, Row row, ConstRow base, ConstRow before_base = {}) const {
    copy_row(base, row);
    apply_delta(reader, row, before_base);
  }
  /// The same, for a row that holds the base.
  void apply_delta(BitReader& reader, Row row, ConstRow before_base = {}) const;

 private:
  struct Coding {
    std::uint32_t index;
    std::uint32_t bits;
    std::uint32_t order;
    std::uint32_t mask;
    /// The sign bit, or 0 for an unsigned field.
    std::uint32_t sign;
    /// Its place in its group.
    std::uint32_t shift;
    bool is_angle;
    /// So narrow that the value is cheaper than its change.
    bool is_raw;

    Word normalise(std::uint32_t value) const;
    std::uint32_t expected(std::uint32_t base, ConstRow before_base) const;
  };

  /// A whole row moves a word's worth of fields at a time.
  struct Group {
    std::uint32_t fields = 0;
    std::uint32_t bits = 0;
  };

  /// The fields that often change come first, and each has its own mask bit.
  std::vector<Coding> codings_;
  std::vector<Group> groups_;
  unsigned busy_count_ = 0;
  unsigned quiet_count_ = 0;
};

}  // namespace laglab
