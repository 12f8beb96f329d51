// Writes a replay of the ticks that become final at one peer of a run.
#pragma once

#include "cast/props.hpp"
#include "determinism/replay_file.hpp"
#include "meters/recorder.hpp"

namespace laglab {

class ReplayRecorder final : public Recorder {
 public:
  /// `props` must outlive it.
  ReplayRecorder(const Props& props, int client, ReplayWriter::Sink sink);

  void confirmed(int client, Tick tick, ConstRow inputs, ConstRow state) override;
  void finish() { writer_.finish(); }

 private:
  int client_;
  ReplayWriter writer_;
  Fingerprinter fingerprinter_;
};

}  // namespace laglab
