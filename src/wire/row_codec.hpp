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
  void read_delta(BitReader& reader, Row row, ConstRow base, ConstRow before_base = {}) const;

 private:
  struct Coding {
    std::uint8_t index;
    std::uint8_t bits;
    std::uint8_t order;

    bool is_angle;
    /// So narrow that the value is cheaper than its change.
    bool is_raw;
    std::uint32_t mask;
    /// The sign bit, or 0 for an unsigned field.
    std::uint32_t sign;

    Word normalise(std::uint32_t value) const;
    std::uint32_t expected(ConstRow base, ConstRow before_base) const;
  };

  /// The fields that often change come first, and each has its own mask bit.
  std::vector<Coding> codings_;
  unsigned busy_count_ = 0;
  unsigned quiet_count_ = 0;
};

}  // namespace laglab
