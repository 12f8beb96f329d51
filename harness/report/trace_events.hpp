// Turns the moments of a run into Chrome trace events as they happen.
#pragma once

#include <string>
#include <vector>

#include "meters/recorder.hpp"
#include "report/formats.hpp"
#include "scenario/scenario.hpp"

namespace laglab {

/// The scenario is process 1, and each client a process after it. Whatever can overlap is an async
/// slice, since a thread's slices must nest.
class TraceEvents : public Recorder {
 public:
  /// Opens the document. Once `most_events` are written, the window closes early.
  TraceEvents(const Scenario& scenario, const std::string& title, TraceWindow window,
              std::size_t most_events, const Sink& sink);

  void sent(int client, Direction direction, Time now, std::size_t bytes,
            const SendOutcome& outcome) override;
  void delivered(int client, Direction direction, const Delivery& delivery) override;
  void sampled(int client, Signal signal, Time now, double value) override;
  void event_changed(int event, Time now, bool starts) override;

  /// Closes the document, and returns the window that it covers.
  TraceWindow finish(const RunResult& run);

 private:
  struct Fault {
    /// As JSON.
    std::string settings;
    Time start = never;
  };

  bool shows(Time time) const { return time >= window_.from && time < window_.to; }
  bool overlaps(Time start, Time end) const { return end >= window_.from && start < window_.to; }
  void close_if_full(Time now);
  /// `name` is the inside of a JSON string, and `args` that of an object.
  void emit(std::string_view phase, int process, Time time, std::string_view name,
            std::string_view args);
  void slice(int process, Time start, Time end, std::string_view name, std::string_view args);
  /// Of the scenario, and cut to the window.
  void period(Time start, Time end, std::string_view name, std::string_view args);
  void end_fault(int event, Time now);

  const Scenario& scenario_;
  TraceWindow window_;
  std::size_t most_events_;
  const Sink& sink_;
  std::size_t events_ = 0;
  std::vector<Fault> faults_;
  /// The last value written, for each client and signal.
  std::vector<double> counters_;
};

}  // namespace laglab
