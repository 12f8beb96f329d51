#include "wire/bits.hpp"

namespace laglab {

void BitWriter::grow() { words_.resize(2 * (position_ / 64 + 1)); }

void BitWriter::write_zeros(unsigned count) { write(0, count); }

void BitReader::reset(Bytes bytes) {
  position_ = ahead_until_ = 0;
  size_ = bytes.size();
  if (padded_.size() < size_ + sizeof(std::uint64_t)) padded_.resize(size_ + sizeof(std::uint64_t));
  std::copy(bytes.begin(), bytes.end(), padded_.begin());
  std::memset(padded_.data() + size_, 0, sizeof(std::uint64_t));
}

}  // namespace laglab
