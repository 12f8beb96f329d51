// The messages of play between room and client. Each has one description, used to write it and to
// read it.
#pragma once

#include <cstdint>
#include <optional>

#include "core/time.hpp"
#include "endpoint/observer.hpp"
#include "netcode/channel.hpp"
#include "wire/transfer.hpp"

namespace laglab {

/// Both ends know the tick to far better than half of this range: 9 minutes at 60 Hz.
inline constexpr unsigned wire_tick_bits = 16;

/// A client's messages past this are refused.
inline constexpr std::size_t largest_client_message = 4096;

/// The frame that a player aimed at: a moment, and the two snapshots that it was drawn from. It
/// follows each input frame that has an `aimed` field set.
struct Sight {
  /// Fine enough that a body at 20 m/s is out by about a millimetre.
  static constexpr int steps_a_tick = 256;

  /// In steps since tick 0.
  std::int64_t moment = 0;
  Tick from = 0;
  Tick to = 0;

  static Sight of_tick(Tick tick) { return {tick * steps_a_tick, tick, tick}; }

  template <class Stream>
  void transfer(Stream& stream, InputNumber number) {
    stream.offset(moment, number * steps_a_tick, 12);
    stream.offset(from, moment / steps_a_tick, 2);
    stream.offset(to, from, 3);
  }
};

/// The input frames follow, newest first.
struct InputHeader {
  /// A reader sets this to the present tick beforehand.
  InputNumber newest = 0;
  /// Frames after the newest.
  std::int64_t older_count = 0;
  /// How many snapshots before the newest input's tick the last decoded one was.
  std::optional<std::int64_t> snapshot_age;
  /// How many events have been taken.
  std::optional<std::int64_t> events;

  template <class Stream>
  void transfer(Stream& stream) {
    stream.wrapped(newest, wire_tick_bits);
    stream.number(older_count, 3);
    if (stream.present(snapshot_age)) stream.offset(*snapshot_age, 0, 3);
    if (stream.present(events)) stream.number(*events, 10);
  }
};

/// When an input first reached the server.
struct Receipt {
  InputNumber number = 0;
  /// How long before the snapshot's tick, in `receipt_step`s, rounded up.
  std::int64_t age = 0;

  template <class Stream>
  void transfer(Stream& stream, Tick tick) {
    stream.offset(number, tick, 2);
    stream.number(age, 8);
  }
};

/// Fine enough to measure a LAN's round trip, and a tick is only 8 bits of it.
inline constexpr Time receipt_step = 50us;

/// The view follows.
struct SnapshotHeader {
  /// A reader sets this to its guess of the server's tick beforehand.
  Tick tick = 0;
  /// How many snapshots back the baseline is; 0 for a full snapshot.
  std::int64_t baseline_age = 0;
  /// The last input that the body has been through.
  InputNumber acked = 0;
  /// Inputs since the baseline's `acked` that did not run as they were sent.
  bool inputs_missed = false;
  /// Since the previous snapshot: one message picked fairly, and the input with the least time to
  /// spare.
  std::optional<Receipt> sample;
  std::optional<Receipt> slowest;

  template <class Stream>
  void transfer(Stream& stream) {
    stream.wrapped(tick, wire_tick_bits);
    stream.number(baseline_age, 2);
    stream.offset(acked, tick, 0);
    stream.flag(inputs_missed);
    if (stream.present(sample)) sample->transfer(stream, tick);
    if (stream.present(slowest)) slowest->transfer(stream, tick);
  }
};

}  // namespace laglab
