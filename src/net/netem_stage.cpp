#include "net/netem_stage.hpp"

#include <algorithm>
#include <functional>

#include "core/samplers.hpp"

namespace laglab {

NetemStage::NetemStage(std::uint64_t seed)
    : loss_seed_(stream_seed(seed, "loss")), early_seed_(stream_seed(seed, "early")) {}

bool NetemStage::loses(std::int64_t sequence) {
  if (!settings_.chain) return false;
  const LossChain& chain = *settings_.chain;
  Random random(loss_seed_ + sequence);
  double draw = random.unit();
  for (std::size_t next = 0; next < LossChain::states; ++next) {
    draw -= chain.moves[state_][next];
    if (draw >= 0) continue;
    state_ = next;
    break;
  }
  return Chance(chain.loss[state_]).happens(random);
}

bool NetemStage::is_early(std::int64_t sequence) {
  Random random(early_seed_ + sequence);
  const bool early =
      delayed_in_a_row_ + 1 >= settings_.gap && Chance(settings_.early).happens(random);
  delayed_in_a_row_ = early ? 0 : std::min(delayed_in_a_row_ + 1, settings_.gap);
  return early;
}

bool NetemStage::has_room(Time now) {
  for (; next_room() <= now && !arrivals_.empty(); arrivals_.pop_back()) {
    std::pop_heap(arrivals_.begin(), arrivals_.end(), std::greater{});
  }
  return settings_.limit == 0 || std::ssize(arrivals_) < settings_.limit;
}

void NetemStage::admit(Time arrival) {
  if (settings_.limit == 0) return;
  arrivals_.push_back(arrival);
  std::push_heap(arrivals_.begin(), arrivals_.end(), std::greater{});
}

}  // namespace laglab
