// Who is in the room: it admits clients, times them out, keeps their slots and lets them go.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/fifo.hpp"
#include "netcode/authoritative/server/context.hpp"
#include "netcode/authoritative/server/session.hpp"

namespace laglab {

class Door {
 public:
  /// `on_leaving` is called just before a session ends.
  Door(const RoomContext& context, std::function<void(const Session&)> on_leaving);

  /// The players by slot, then the spectators; null where there is nobody.
  const std::vector<std::unique_ptr<Session>>& sessions() const { return sessions_; }
  Session* session_at(Address address) const {
    return static_cast<std::size_t>(address) < callers_.size() ? callers_[address].session
                                                               : nullptr;
  }

  void answer(const Hello& hello, const Datagram& datagram);
  void kick(Address address);
  void release(Session& session);
  void check_timeouts(Time now);

 private:
  struct Caller {
    Session* session = nullptr;
    /// Twice what an eager client sends.
    RateLimit hellos{25ms, 1s};
  };

  bool is_banned(std::uint64_t nonce) const;
  Session* holder_of(const Secret& token, Address address) const;
  Session* open_session(const Hello& hello);
  /// Empty if the hello deserves no answer.
  std::optional<Admission> admit(const Hello& hello, const Datagram& datagram);
  void bind(Session& session, Address address);

  const RoomContext& context_;
  const RoomFormat& format_;
  std::function<void(const Session&)> on_leaving_;
  std::vector<std::unique_ptr<Session>> sessions_;
  /// By address.
  std::vector<Caller> callers_;
  Fifo<std::uint64_t> banned_nonces_;
  BitWriter writer_;
};

}  // namespace laglab
