#include "live/doorstep.hpp"

#include <algorithm>

namespace laglab {

namespace {

/// Seconds of a thousand clients' inputs. Each datagram also counts as this many bytes more.
constexpr std::size_t most_bytes = 32 << 20;
constexpr std::size_t parcel_overhead = 96;
/// How often an endpoint that wants its datagrams at once is looked in on.
constexpr Time prompt_interval = 1ms;

}  // namespace

void Doorstep::house(Endpoint& endpoint) {
  *this = {};
  endpoint_ = &endpoint;
}

bool Doorstep::leave(Address from, Time arrival, Bytes bytes) {
  if (bytes_ > most_bytes) return false;
  bytes_ += bytes.size() + parcel_overhead;
  parcels_.push_back({from, arrival, {bytes.begin(), bytes.end()}});
  return true;
}

Time Doorstep::visit(Time now, Time loop_now) {
  // A turn that is being taken late must not see what came after it was due.
  const auto has_come = [&] { return !parcels_.empty() && parcels_.front().arrival <= loop_now; };
  if (now >= due_ || (endpoint_->is_prompt() && has_come())) {
    for (; has_come(); parcels_.pop_front()) {
      const Parcel& parcel = parcels_.front();
      bytes_ -= parcel.bytes.size() + parcel_overhead;
      endpoint_->receive(
          {parcel.from, std::max(Time{}, now - (loop_now - parcel.arrival)), parcel.bytes});
    }
    due_ = endpoint_->advance(now);
  }
  return endpoint_->is_prompt() ? std::min(due_, now + prompt_interval) : due_;
}

}  // namespace laglab
