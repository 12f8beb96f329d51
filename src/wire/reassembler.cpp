#include "wire/reassembler.hpp"

#include <algorithm>

namespace laglab {

std::optional<Bytes> Reassembler::add(const Fragment& fragment) {
  Partial& partial = partials_[fragment.message % partials_.size()];
  if (partial.message != fragment.message || partial.bytes.size() != fragment.total) {
    partial.message = fragment.message;
    partial.received = 0;
    partial.offsets.clear();
    partial.bytes.resize(fragment.total);
  }
  const auto place = std::ranges::lower_bound(partial.offsets, fragment.offset);
  if (place != partial.offsets.end() && *place == fragment.offset) return std::nullopt;
  partial.offsets.insert(place, fragment.offset);
  std::ranges::copy(fragment.bytes, partial.bytes.data() + fragment.offset);
  partial.received += fragment.bytes.size();
  if (partial.received != fragment.total) return std::nullopt;
  return Bytes(partial.bytes);
}

}  // namespace laglab
