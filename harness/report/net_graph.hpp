// One line that shows a live run as it goes: the worst round trip and gap of late, and the traffic.
#pragma once

#include <deque>
#include <string>

#include "meters/recorder.hpp"

namespace laglab {

class NetGraph final : public Recorder {
 public:
  void sent(int client, Direction direction, Time now, std::size_t bytes,
            const SendOutcome& outcome) override;
  void sampled(int client, Signal signal, Time time, double value) override;

  /// Closes a step of `span`, and draws the last few.
  std::string next_line(Time span);

 private:
  struct Step {
    double rtt = 0;
    double gap = 0;
    std::array<double, 2> bytes{};
  };

  std::string sparkline(double Step::*value) const;

  Time elapsed_{};
  Step present_;
  std::deque<Step> past_;
  std::int64_t corrections_ = 0;
};

}  // namespace laglab
