// Puts the simulator's link between real clients and a real server.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "live/proxy/flow.hpp"
#include "live/proxy/ledger.hpp"
#include "live/proxy/plan.hpp"
#include "live/timer.hpp"
#include "sim/timeline.hpp"

namespace laglab {

/// It works while its loop runs. Timed events count from the loop's start.
class Proxy : private FlowHost {
 public:
  /// Listens, or throws IoError.
  Proxy(EventLoop& loop, const ProxyPlan& plan);

  /// Told of each kind of trouble once, when it begins. The result's notes have them too.
  std::function<void(const std::string&)> on_trouble;

  SocketAddress address() const { return address_; }
  std::size_t open_flows() const { return flows_.size() - free_slots_.size(); }
  std::size_t queued_bytes() const { return share_.queued; }
  const std::array<Traffic, 2>& traffic() const { return share_.traffic; }

  /// Closes every flow. Call it once, and do not run the loop afterwards.
  RunResult finish();

 private:
  void catch_up(Time time) override;
  void serve(Flow& flow) override;
  void server_refused() override;

  void on_datagram(const UdpPacket& packet);
  void on_connection();
  void on_due();
  void sweep();

  /// Null if the client is turned away.
  Flow* open(const SocketAddress& client,
             const std::function<std::unique_ptr<Flow>(const FlowSetup&)>& make);
  void close(Flow& flow);
  void book(Flow& flow);
  /// The scenario's client whose link the flow in `slot` has.
  int client_of(int slot) const { return slot % static_cast<int>(plan_.scenario.clients.size()); }
  void report(const std::string& trouble);

  EventLoop& loop_;
  const ProxyPlan& plan_;
  LaneShare share_;
  Timeline timeline_;
  Ledger ledger_;
  std::vector<std::string> troubles_;
  bool was_refused_ = false;
  /// One of these two listens.
  std::optional<UdpSocket> udp_;
  std::optional<Watch> tcp_;
  SocketAddress address_;

  std::vector<std::unique_ptr<Flow>> flows_;
  std::set<int> free_slots_;
  std::map<SocketAddress, UdpFlow*> udp_flows_;
  std::uint64_t flows_opened_ = 0;
  /// Slots by their booked turns. An entry is stale unless its flow's `booked` agrees.
  Agenda turns_;
  /// The timer is set once after a run of turns, since that is a system call.
  bool is_serving_turns_ = false;
  Timer due_;
  Timer sweeper_;
};

}  // namespace laglab
