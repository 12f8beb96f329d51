// Lets all the runs of a large study that have the same metrics hold one list of their names.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

namespace laglab {

class NamePool {
 public:
  using Names = std::shared_ptr<const std::vector<std::string>>;

  /// The first list like `names` that the pool was given.
  Names shared(const Names& names) { return names ? *lists_.insert(names).first : names; }

 private:
  struct ByContents {
    bool operator()(const Names& a, const Names& b) const { return a != b && *a < *b; }
  };

  std::set<Names, ByContents> lists_;
};

}  // namespace laglab
