#include "wire/bits.hpp"

namespace laglab {

void BitWriter::grow() {
  capacity_ *= 2;
  words_.resize(capacity_);
}

void BitReader::reset(Bytes bytes) {
  position_ = 0;
  size_ = bytes.size();
  if (padded_.size() < size_ + sizeof(std::uint64_t)) padded_.resize(size_ + sizeof(std::uint64_t));
  std::copy(bytes.begin(), bytes.end(), padded_.begin());
  std::memset(padded_.data() + size_, 0, sizeof(std::uint64_t));
}

}  // namespace laglab
