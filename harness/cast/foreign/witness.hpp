// Passes what a user's netcode reports on to the meters that the built-in netcode has.
#pragma once

#include <deque>

#include "cast/cast.hpp"
#include "cast/foreign/reports.hpp"
#include "meters/pace_meter.hpp"

namespace laglab::foreign {

/// Who is speaking, and what it was last handed.
struct Speaker {
  Address address = 0;
  ConstRow input;
  std::size_t datagram_bytes = 0;
};

class Witness {
 public:
  explicit Witness(const Production& production);

  /// Throws Misbehaviour for a report that cannot be true.
  void report(const Speaker& speaker, int kind, std::span<const double> values);
  /// A call has returned, so the frame or the tick that it was describing is whole.
  void end_call(Address speaker);
  void server_started();
  /// Code that was `halted`, or that never says who is playing, is not blamed for absent clients.
  void finish(bool halted);

  ReportSet made() const { return made_; }

 private:
  struct Player {
    InputNumber newest_pressed = -1;
    InputNumber newest_predicted = -1;
    InputNumber newest_run = -1;
    Tick newest_snapshot = -1;
  };

  /// The first word on a tick.
  struct Checksum {
    Tick tick = -1;
    std::uint32_t hash = 0;
    Address from = 0;
  };

  /// From x, y, z and life. Valid until the next call.
  ConstRow body_of(const double* pose);
  void report_of_client(const Speaker& speaker, int kind, const ReportValues& values);
  void pressed(const Speaker& speaker, InputNumber number);
  void predicted(const Speaker& speaker, InputNumber number, ConstRow body);
  void ran(int client, InputNumber number, bool missed, ConstRow body);
  void took(const Speaker& speaker, Tick tick);
  void placed(Tick tick, EntityId id, ConstRow body);
  void close_tick();
  void drew(double tick, EntityId id, ConstRow body);
  void close_frame(int client);
  void framed(int client, bool stalled, Tick rolled_back);
  void compare_checksum(const Checksum& checksum);
  std::string name_of(Address node) const;

  const Scenario& scenario_;
  RunState& run_;
  RoomMeter& meter_;
  MeterSetup setup_;
  std::deque<PaceMeter> paces_;
  std::vector<Player> players_;
  Ring<Checksum> checksums_;
  bool has_desynced_ = false;
  ReportSet made_ = 0;
  std::array<Word, 4> body_{};
  std::vector<Word> unknown_input_;

  const World no_bodies_;
  World world_;
  Tick newest_tick_ = -1;
  bool is_tick_open_ = false;
  std::vector<Pose> frame_;
  double frame_tick_ = 0;
};

}  // namespace laglab::foreign
