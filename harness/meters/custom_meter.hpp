// Keeps the counts and samples that a user's netcode names for itself.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "meters/run_state.hpp"

namespace laglab {

class CustomMeter {
 public:
  CustomMeter(const RunState& run, std::size_t clients) : run_(run), clients_(clients) {}

  /// Client -1 is the server. Each gives what is wrong with the call, or "".
  std::string count(int client, std::string_view name, double amount);
  std::string sample(int client, std::string_view name, double value);

  /// Appends them to the metrics of the room and of each client.
  void add_to(RunResult& result) const;

 private:
  /// One of the two is in use. The server's entry comes first.
  struct Kept {
    std::vector<double> counts;
    std::vector<Histogram> samples;
  };

  /// Null, with `fault` set, for a name that cannot be used.
  Kept* find(std::string_view name, bool is_count, std::string& fault);

  const RunState& run_;
  std::size_t clients_;
  std::map<std::string, Kept, std::less<>> kept_;
};

}  // namespace laglab
