#include "wire/row_codec.hpp"

#include <bit>

namespace laglab {

namespace {

/// A variable-width change averages more than this many bits.
constexpr int widest_raw_field = 5;

Word sign_extend(std::uint32_t value, unsigned bits) {
  return static_cast<Word>(value << (32 - bits)) >> (32 - bits);
}

}  // namespace

Word RowCodec::Coding::normalise(std::uint32_t value) const {
  return static_cast<Word>(((value & mask) ^ sign) - sign);
}

std::uint32_t RowCodec::Coding::expected(std::uint32_t base, ConstRow before_base) const {
  if (before_base.empty() || !is_angle) return base;
  return 2 * base - static_cast<std::uint32_t>(before_base[index]);
}

RowCodec::RowCodec(const Schema& schema) {
  for (const bool busy : {true, false}) {
    for (std::size_t index = 0; index < schema.size(); ++index) {
      const Field& field = schema.fields()[index];
      if ((field.change_bits > 0) != busy) continue;
      // Counters and supplies, the usual quiet fields, move by far less than their range.
      const int order = busy ? field.change_bits : field.bits / 4;
      if (groups_.empty() || groups_.back().bits + field.bits > BitReader::widest_read)
        groups_.emplace_back();
      Group& group = groups_.back();
      codings_.push_back({.index = static_cast<std::uint32_t>(index),
                          .bits = static_cast<std::uint32_t>(field.bits),
                          .order = static_cast<std::uint32_t>(order),
                          .mask = static_cast<std::uint32_t>(low_bits(field.bits)),
                          .sign = field.has(flag::is_signed) ? 1U << (field.bits - 1) : 0,
                          .shift = group.bits,
                          .is_angle = field.has(flag::angle),
                          .is_raw = field.bits <= widest_raw_field || order >= field.bits});
      ++group.fields;
      group.bits += field.bits;
      ++(busy ? busy_count_ : quiet_count_);
    }
  }
}

void RowCodec::write_whole(BitWriter& writer, ConstRow row) const {
  const Coding* coding = codings_.data();
  for (const Group& group : groups_) {
    std::uint64_t packed = 0;
    for (const Coding* end = coding + group.fields; coding != end; ++coding)
      packed |= std::uint64_t{static_cast<std::uint32_t>(row[coding->index]) & coding->mask}
                << coding->shift;
    writer.write(packed, group.bits);
  }
}

void RowCodec::read_whole(BitReader& reader, Row row) const {
  const Coding* coding = codings_.data();
  for (const Group& group : groups_) {
    reader.look_ahead();
    const std::uint64_t packed = reader.read(group.bits);
    for (const Coding* end = coding + group.fields; coding != end; ++coding)
      row[coding->index] = coding->normalise(static_cast<std::uint32_t>(packed >> coding->shift));
  }
}

void RowCodec::write_delta(BitWriter& writer, ConstRow row, ConstRow base,
                           ConstRow before_base) const {
  std::uint64_t changed = 0;
  for (auto coding = codings_.rbegin(); coding != codings_.rend(); ++coding) {
    changed = changed * 2 + (row[coding->index] != base[coding->index] ? 1 : 0);
  }
  if (changed == 0) {
    writer.write_flag(false);
    return;
  }

  const std::uint64_t quiet = quiet_count_ == 0 ? 0 : changed >> busy_count_;
  if (quiet == 0 && busy_count_ <= 62) {
    // The usual case, in one go: something changed, nothing quiet did, and the mask.
    const unsigned flags = quiet_count_ != 0 ? 2 : 1;
    writer.write(changed << flags | 1, flags + busy_count_);
  } else {
    writer.write_flag(true);
    if (quiet_count_ != 0) writer.write_flag(quiet != 0);
    writer.write(changed, quiet != 0 ? busy_count_ + quiet_count_ : busy_count_);
  }

  for (; changed != 0; changed &= changed - 1) {
    const Coding& coding = codings_[std::countr_zero(changed)];
    const auto value = static_cast<std::uint32_t>(row[coding.index]);
    if (!coding.is_raw) {
      const std::uint32_t change = value - coding.expected(base[coding.index], before_base);
      writer.write_signed(sign_extend(change, coding.bits), coding.order);
    } else if (coding.bits > 1) {
      writer.write(value & coding.mask, coding.bits);
    }
  }
}

void RowCodec::apply_delta(BitReader& reader, Row row, ConstRow before_base) const {
  reader.look_ahead();
  if (!reader.read_flag()) return;

  const bool with_quiet = quiet_count_ != 0 && reader.read_flag();
  std::uint64_t changed = reader.read_wide(with_quiet ? busy_count_ + quiet_count_ : busy_count_);

  for (; changed != 0; changed &= changed - 1) {
    const Coding& coding = codings_[std::countr_zero(changed)];
    auto value = static_cast<std::uint32_t>(row[coding.index]);
    if (!coding.is_raw) {
      value = coding.expected(value, before_base) +
              static_cast<std::uint32_t>(reader.read_signed(coding.order));
    } else if (coding.bits > 1) {
      value = static_cast<std::uint32_t>(reader.read(coding.bits));
    } else {
      value = ~value;
    }
    row[coding.index] = coding.normalise(value);
  }
}

}  // namespace laglab
