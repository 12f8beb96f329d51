// What all the meters of one run share: the true time, the digest and the broken checks.
#pragma once

#include <string>
#include <vector>

#include "core/hash.hpp"
#include "endpoint/observer.hpp"
#include "meters/recorder.hpp"
#include "metrics/result.hpp"
#include "metrics/tally.hpp"

namespace laglab {

struct RunState {
  Rate tick_rate;
  Time warmup{};
  Time now{};
  /// When the datagram that an endpoint is being handed arrived.
  Time arrival{};
  std::uint64_t digest = 0;
  std::vector<Divergence> divergences;
  std::vector<Recorder*> recorders;

  bool is_measuring() const { return now >= warmup; }
  void absorb(std::uint64_t value) { digest = (digest ^ value) * golden_step + (digest >> 32); }

  /// Keeps the first of each name for each client; the rest would follow from it.
  void diverge(const std::string& client, Fault fault);
  /// The same, for a fault found now.
  void diverge_now(const std::string& client, std::string name, std::string message);
};

/// Whom a meter measures, and where its findings go.
struct Subject {
  RunState& run;
  int index;
  std::string name;
  Tally tally;

  void diverge(Fault fault) const { run.diverge(name, std::move(fault)); }
  void record(Signal signal, Time time, double value) const {
    for (Recorder* recorder : run.recorders) recorder->sampled(index, signal, time, value);
  }
};

}  // namespace laglab
