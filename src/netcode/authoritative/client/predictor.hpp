// The client's own body: predicted from its inputs, and reconciled with each snapshot.
#pragma once

#include <optional>
#include <vector>

#include "netcode/authoritative/client/parts.hpp"

namespace laglab {

/// The server's word on the body.
struct Verdict {
  InputNumber acked = 0;
  ConstRow body;
  /// Whether the server is known to have run every input since the last verdict as it was sent.
  bool inputs_ran_as_sent = false;
};

class Predictor {
 public:
  Predictor(const RoomFormat& format, const Game& game, const InputHistory& inputs,
            ClientParts& parts, ClientObserver& observer);

  /// Runs the newest input.
  void predict();
  /// `verdict.acked` is not past the newest input.
  void reconcile(Time now, const Verdict& verdict);

  /// The present body: predicted, or else as the server last gave it. Empty before any snapshot.
  ConstRow body() const { return acked_ ? bodies_[newest_] : ConstRow{}; }
  /// Where it is when `share` of the newest tick has passed.
  Vec3 position(double share) const;
  /// The newest input that the present body has been through.
  InputNumber newest() const { return newest_; }

 private:
  void correct(Time now, const Verdict& verdict);
  void replay_from(const Verdict& verdict);
  void report_misprediction(const Verdict& verdict) const;
  void check_draws(const Verdict& verdict);
  bool agrees(ConstRow predicted, ConstRow server) const;

  const RoomFormat& format_;
  const Schema& schema_;
  const Game& game_;
  const InputHistory& inputs_;
  ClientParts& parts_;
  ClientObserver& observer_;
  std::vector<std::size_t> predicted_fields_;
  std::vector<std::size_t> server_only_fields_;

  /// The body after each input from the acknowledged one on.
  RowRing bodies_;
  std::optional<InputNumber> acked_;
  InputNumber newest_ = 0;
  InputNumber newest_reported_ = -1;
  bool predicting_ = false;
};

}  // namespace laglab
