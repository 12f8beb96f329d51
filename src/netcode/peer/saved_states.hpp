// Whole states by tick, in no more memory than the most that were needed at once.
#pragma once

#include <utility>
#include <vector>

#include "core/ring.hpp"
#include "core/time.hpp"
#include "wire/schema.hpp"

namespace laglab {

/// As with a Ring, its owner knows which ticks it holds.
class SavedStates {
 public:
  /// Those that it holds at once are less than `span` ticks apart.
  explicit SavedStates(Tick span) : by_tick_(span) {}

  ConstRow operator[](Tick tick) const { return by_tick_[tick]; }

  void save(Tick tick, ConstRow state) {
    std::vector<Word>& saved = by_tick_[tick];
    if (saved.empty() && !spare_.empty()) {
      saved.swap(spare_.back());
      spare_.pop_back();
    }
    saved.resize(state.size());
    copy_row(state, saved);
  }

  void forget(Tick tick) {
    if (!by_tick_[tick].empty()) spare_.emplace_back().swap(by_tick_[tick]);
  }

 private:
  Ring<std::vector<Word>> by_tick_;
  /// The last to be forgotten is the first to be used again, while it is still in the cache.
  std::vector<std::vector<Word>> spare_;
};

}  // namespace laglab
