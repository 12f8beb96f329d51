// One server, client or peer of a user's netcode, as an endpoint for any driver.
#pragma once

#include "cast/foreign/guest.hpp"
#include "cast/foreign/witness.hpp"
#include "meters/custom_meter.hpp"

namespace laglab::foreign {

class Node;

/// What the nodes of one run share.
struct Company {
  /// Raises the divergence, and ends the run of every node.
  void halt(const std::string& client, const char* name, const std::string& message);
  bool has(laglab_trait trait) const { return (traits & trait) != 0; }
  bool is_halted() const { return guest == nullptr; }

  Production production;
  std::unique_ptr<Guest> guest;
  unsigned traits = 0;
  Witness witness{production};
  CustomMeter custom{production.run, production.props.scenario.clients.size()};
  /// During a batch, turns are only posted, and their nodes wait here with the true time.
  bool is_batching = false;
  std::vector<std::pair<Node*, Time>> waiting;
};

/// It gathers what a turn brings, so that the code is entered once for all of it.
class Node final : public Endpoint, private Host {
 public:
  Node(Company& company, Address address, Sender& sender);

  void receive(const Datagram& datagram) override;
  Time advance(Time now) override;
  bool is_prompt() const override { return company_.has(LAGLAB_PROMPT); }

  /// The code is told at the node's next turn.
  void tell(laglab_event event, Address client);
  void set_unplugged(bool starts);
  /// What the code sends from now on goes nowhere.
  void stop();
  /// Plays the oldest turn that has been posted.
  void play();

 private:
  void gather_calls();
  void add_tick(Tick number);
  void post(std::size_t first_call);
  /// Throws once the present second has seen too much of `what`.
  void spend(std::int64_t& spent, std::int64_t amount, std::int64_t limit, const char* what) const;

  void begin(const Call& call) override;
  void end() override { company_.witness.end_call(address_); }
  void send(std::int64_t to, Bytes bytes) override;
  void wake_at(Time time) override;
  void report(int kind, std::span<const double> values) override {
    company_.witness.report({address_, handed_input_, datagram_bytes_}, kind, values);
  }
  void count(std::string_view name, double amount) override;
  void sample(std::string_view name, double value) override;

  Company& company_;
  const Props& props_ = company_.production.props;
  RunState& run_ = company_.production.run;
  Address address_;
  Sender& sender_;
  bool is_server_ = address_ == LAGLAB_SERVER;
  /// Null for the server and for spectators.
  std::unique_ptr<Script> script_;
  std::vector<Word> input_;
  std::vector<double> input_values_;

  std::optional<Time> started_;
  bool is_stopped_ = false;
  /// How many `disconnect` events are on it.
  int unplugged_ = 0;
  Time now_{};
  Tick next_tick_ = 0;
  Time timer_ = never;
  std::size_t datagram_bytes_ = 0;

  struct Arrival {
    Call call;
    /// Where its bytes are in `inbox_`.
    std::size_t offset;
    std::size_t size;
  };
  std::vector<Arrival> arrivals_;
  std::vector<std::uint8_t> inbox_;
  std::vector<Call> events_;

  /// The turns that have been posted, with their calls and each one's latest input.
  struct Posted {
    Time now;
    std::size_t first_call;
    std::size_t calls;
  };
  std::vector<Posted> posted_;
  std::vector<Call> calls_;
  std::vector<Word> inputs_;
  std::size_t played_ = 0;
  ConstRow handed_input_;

  struct Spending {
    Time since{};
    std::int64_t datagrams = 0;
    std::int64_t bytes = 0;
    std::int64_t wakes = 0;
  };
  Spending spent_;
};

}  // namespace laglab::foreign
