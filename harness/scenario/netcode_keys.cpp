// The keys of `netcode`.
#include "scenario/keys.hpp"

namespace laglab {

namespace {

/// Longer than any game waits for a packet.
constexpr Time longest_delay = 60s;

using N = NetcodeKeys;

std::vector<Key<N>> authoritative_keys() {
  return {
      key<N>("snapshot_rate", &N::snapshot_rate, rate_type(),
             "snapshots a second, at most the tick rate, which it need not divide",
             "`20`, or a lower tick rate"),
      key<N>("input_rate", &N::input_rate, rate_type(),
             "input messages a second, at most the tick rate", "the tick rate"),
      key<N>("input_mode", &N::input_mode, enum_type<InputMode>({"tick", "queue"}),
             "`tick`: each input is for one tick and the client runs ahead; `queue`: the server "
             "runs commands as they come"),
      key<N>("redundancy", &N::redundancy, whole_type(1, max_input_frames),
             "newest input frames in each message; never fewer than the new ones"),
      key<N>("prediction", &N::prediction, switch_type(),
             "whether a client moves its own body before the server answers"),
      key<N>("input_slack", &N::input_slack, or_word(if_set(whole_type(0, 60'000)), "auto", {}),
             "tick mode: how many ticks early an input should arrive, within `max_rtt`"),
      key<N>("late_presses", &N::late_presses, switch_type(),
             "runs a press that missed its tick on a later one, within 500 ms; never a shot"),
      key<N>("max_rtt", &N::max_rtt, time_type(1ms, longest_delay),
             "the worst round trip that the input history covers"),
      key<N>("command_credit", &N::command_credit, time_type(1ms, longest_delay),
             "queue mode: how much time a late client may catch up on at once", "`500ms`")
          .written_if([](const N& netcode) { return netcode.input_mode == InputMode::queue; }),
      key<N>("snap_distance", &N::snap_distance, quantity_type(Unit::metres, 0, 10'000),
             "a larger error snaps; a smaller one is eased out"),
      key<N>("smoothing", &N::smoothing, time_type(0s, longest_delay),
             "how long easing an error out takes"),
      key<N>("rng_sync", &N::rng_sync, enum_type<RngSync>({"count", "state"}),
             "whether snapshots carry the count of a body's random draws, or its generator's "
             "whole state"),
      key<N>("frame_rate", &N::frame_rate, if_set(rate_type()),
             "frames that each client draws a second", "the tick rate"),
      key<N>("interpolation_delay", &N::interpolation_delay,
             or_word(if_set(time_type(0s, 2s)), "auto", {}),
             "how far in the past others are drawn; `auto` covers a snapshot interval and the "
             "measured jitter and loss"),
      key<N>("max_extrapolation", &N::max_extrapolation, time_type(0s, 1s),
             "how long a body goes on past its newest snapshot before it stops"),
      key<N>("lag_compensation", &N::lag_compensation, switch_type(),
             "casts each shot against the bodies as its shooter saw them"),
      key<N>("max_rewind", &N::max_rewind, time_type(0s, 2s),
             "the furthest back that a shot may reach"),
      key<N>("rewind_clamp", &N::rewind_clamp, switch_type(),
             "also limits the rewind to what an honest client on that connection could need"),
      key<N>("simultaneous_hits", &N::simultaneous_hits, switch_type(),
             "all of a tick's shots leave before any lands; `off` favours the lower slot"),
      key<N>("secret_spread", &N::secret_spread, switch_type(),
             "seeds spread with a server-only secret, so that no client can foresee it"),
      key<N>("resend_events", &N::resend_events, switch_type(),
             "repeats shots, hits and kills until they are acknowledged"),
      key<N>("interest", &N::interest,
             or_word(or_word(if_set(quantity_type(Unit::metres, 1, 100'000)), "off", {0.0}), "auto",
                     {}),
             "how far around itself a client is told of entities; `auto` is `off` up to 32 slots, "
             "then 40 m"),
      key<N>("budget", &N::budget, or_word(quantity_type(Unit::bytes_a_second, 1, 1e9), "off", 0.0),
             "each client's snapshot payload; entities that do not fit wait their turn, the "
             "nearest least"),
      key<N>("backoff", &N::backoff, switch_type(),
             "sends fewer snapshots while they queue on the way"),
      key<N>("keep_slot", &N::keep_slot, time_type(0s, 24h),
             "how long after a timeout the slot and its body wait for the client's token"),
      key<N>("safeguards", &N::safeguards, switch_type(),
             "the command credit, and the limits on the size and rate of clients' messages")};
}

std::vector<Key<N>> peer_keys() {
  return {
      key<N>(
          "input_delay", &N::input_delay,
          or_word(if_set(whole_type(0, most_peer_ticks)), "auto", {}),
          "ticks from a press to the tick that it is for; `auto` is the least that avoids waiting",
          "`auto` in lockstep, `0` in rollback"),
      key<N>("checksum_interval", &N::checksum_interval, or_word(whole_type(1, 600), "off", 0),
             "ticks between the checksums that catch a desync", "`10`"),
      key<N>("time_sync", &N::time_sync, switch_type(),
             "stretches frames a little to keep the peers level", "`on`"),
      key<N>("straggler", &N::straggler, enum_type<Straggler>({"drop", "wait"}),
             "all wait for a slow peer; `drop` goes on without one that is silent for `timeout`",
             "`drop`")};
}

std::vector<Key<N>> all_keys() {
  std::vector<Key<N>> keys{
      key<N>("mtu", &N::mtu, or_word(if_set(mtu_type()), "auto", {}),
             "a larger message goes in fragments; `auto` is 1200 B, or the narrowest link at the "
             "start"),
      key<N>("timeout", &N::timeout, time_type(100ms, 1h),
             "the silence after which either end drops the connection")};
  for (const Key<N>& each : authoritative_keys())
    keys.push_back(each.only_for(is_served, "authoritative"));
  for (const Key<N>& each : peer_keys())
    keys.push_back(each.only_for(is_of_peers, "lockstep or rollback"));
  keys.push_back(key<N>("max_rollback", &N::max_rollback, whole_type(0, most_peer_ticks),
                        "how many ticks may run on guesses before a peer waits", "`8`")
                     .only_for([](Model model) { return model == Model::rollback; }, "rollback"));
  return keys;
}

}  // namespace

const Block<NetcodeKeys>& netcode_keys() {
  static const Block<N> block{"netcode", "`netcode`", all_keys()};
  return block;
}

}  // namespace laglab
