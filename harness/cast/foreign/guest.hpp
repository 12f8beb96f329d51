// The contract with a user's netcode, whether a library or a process stands behind it.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "cast/props.hpp"
#include "net/datagram.hpp"
#include "plugin/laglab/netcode.h"

namespace laglab::foreign {

/// The user's code broke the contract, which ends its run with the divergence `name`.
class Misbehaviour : public std::runtime_error {
 public:
  Misbehaviour(const char* divergence, const std::string& message)
      : std::runtime_error(message), name(divergence) {}

  const char* name;
};

/// Something that a node is told. Each kind uses the members that name it.
struct Call {
  enum class Kind : std::uint8_t { start, receive, tick, wake, event, stop };

  Kind kind = Kind::start;
  /// start: the seed. tick: its number. event: a `laglab_event`.
  std::int64_t number = 0;
  /// start: 1 for a spectator. receive: the sender. event: the client that it is about.
  Address other = 0;
  /// receive: by the node's clock, and by the true one.
  Time arrival{};
  Time true_arrival{};
  Bytes bytes;
  /// tick.
  std::span<const double> input;
};

/// What a node may do in answer. Any member may throw Misbehaviour.
class Host {
 public:
  virtual ~Host() = default;

  /// These two enclose the answers to each call.
  virtual void begin(const Call& call) = 0;
  virtual void end() = 0;

  virtual void send(std::int64_t to, Bytes bytes) = 0;
  virtual void wake_at(Time time) = 0;
  virtual void report(int kind, std::span<const double> values) = 0;
  virtual void count(std::string_view name, double amount) = 0;
  virtual void sample(std::string_view name, double value) = 0;
};

/// All that one node is told at one moment.
struct Turn {
  Address node;
  Time now;
  std::span<const Call> calls;
};

class Guest {
 public:
  explicit Guest(const ForeignCode& code) : code_(code), was_read_(code.settings.size()) {}
  virtual ~Guest() = default;

  /// Comes first, and gives the code's `laglab_trait` flags.
  virtual unsigned greet() = 0;
  /// Each turn is posted and then played, in the same order. Several may be posted before the first
  /// of them is played, and its calls' `bytes` and `input` may then no longer be read.
  virtual void post(const Turn& /*turn*/) {}
  virtual void play(const Turn& turn, Host& host) = 0;

  /// Notes that the code has asked for it. Null when the scenario does not set it.
  const char* setting(std::string_view name);
  /// A sentence on each that the code never asked for, or empty.
  std::string unread_settings() const;

 private:
  const ForeignCode& code_;
  std::vector<bool> was_read_;
  std::vector<std::string> asked_in_vain_;
};

/// Both throw InputError for code that cannot be started.
std::unique_ptr<Guest> make_library_guest(const Props& props);
/// `heed_interrupt` may be empty, and is called during long waits.
std::unique_ptr<Guest> make_process_guest(const Props& props, std::function<void()> heed_interrupt);

}  // namespace laglab::foreign
