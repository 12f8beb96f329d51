// Clients and their groups by name, for the keys that choose among them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "scenario/scenario.hpp"
#include "scenario/yaml_tree.hpp"

namespace laglab {

class Roster {
 public:
  /// Gives `name` to the clients from `first` on. Throws InputError if it is taken.
  void add(const std::string& name, int first, int count);

  /// The indices, in order, of the clients that a name or a list of names stands for.
  std::vector<int> select(const YamlNode& names) const;
  std::vector<int> everyone() const;

 private:
  struct Range {
    std::string name;
    int first = 0;
    int count = 0;
  };

  const Range& find(const YamlNode& name) const;

  std::map<std::string, Range> ranges_;
  int size_ = 0;
};

/// How many clients from `first` on came from the same entry of the file.
int entry_size(const std::vector<ClientSpec>& clients, int first);

/// The fewest names that select `chosen`: a group's name stands for all its members.
std::vector<std::string> names_of(const std::vector<int>& chosen,
                                  const std::vector<ClientSpec>& clients);

}  // namespace laglab
