// What the proxy keeps of finished flows, in bounded memory, and the result that it makes of them.
#pragma once

#include <map>
#include <vector>

#include "live/proxy/plan.hpp"
#include "metrics/tally.hpp"

namespace laglab {

class Ledger {
 public:
  /// Later flows share one row for each of the scenario's clients.
  static constexpr std::size_t most_rows = 2048;

  explicit Ledger(const ProxyPlan& plan);

  /// `client` is the scenario's client whose link the flow had.
  void add(const std::string& name, int client, const Tally& tally);
  /// For what belongs to no flow.
  ProxyTally& whole() { return total_.proxy; }

  /// Call it once. It applies the gates.
  RunResult finish(Time duration, std::vector<Divergence> divergences);

 private:
  void add_row(const std::string& name, int client, MetricValues metrics);
  /// The scenario's gates, turned from its clients to the rows that had their links.
  std::vector<Gate> gates_on_rows();

  const ProxyPlan& plan_;
  Tally total_;
  std::vector<ClientResult> rows_;
  std::map<int, std::vector<int>> rows_of_client_;
  std::map<int, Tally> later_;
};

}  // namespace laglab
