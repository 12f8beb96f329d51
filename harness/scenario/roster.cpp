#include "scenario/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "scenario/values.hpp"

namespace laglab {

void Roster::add(const std::string& name, int first, int count) {
  if (!ranges_.emplace(fold_name(name), Range{name, first, count}).second) {
    throw InputError(
        fmt::format("duplicate client name '{}'; give each entry a `name` of its own", name));
  }
  size_ = std::max(size_, first + count);
}

const Roster::Range& Roster::find(const YamlNode& name) const {
  const auto found = ranges_.find(fold_name(text_of(name)));
  if (found != ranges_.end()) return found->second;
  std::vector<std::string> known;
  known.reserve(ranges_.size());
  for (const auto& [folded, range] : ranges_) known.push_back(range.name);
  refuse(name.place, unknown_name("client or group", name.text, known));
}

std::vector<int> Roster::select(const YamlNode& names) const {
  std::vector<std::pair<int, int>> spans;
  for (const YamlNode* name : items_of(names)) {
    const Range& range = find(*name);
    spans.emplace_back(range.first, range.first + range.count);
  }
  if (spans.empty())
    throw InputError("the list is empty; name a client, or leave the key out for all");
  std::sort(spans.begin(), spans.end());
  std::vector<int> chosen;
  int next = 0;
  for (const auto& [first, end] : spans) {
    for (next = std::max(next, first); next < end; ++next) chosen.push_back(next);
  }
  return chosen;
}

std::vector<int> Roster::everyone() const {
  std::vector<int> all(size_);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

int entry_size(const std::vector<ClientSpec>& clients, int first) {
  const std::string& group = clients[first].group;
  if (group.empty()) return 1;
  const auto end =
      std::partition_point(clients.begin() + first, clients.end(),
                           [&](const ClientSpec& client) { return client.group == group; });
  return static_cast<int>(end - clients.begin()) - first;
}

std::vector<std::string> names_of(const std::vector<int>& chosen,
                                  const std::vector<ClientSpec>& clients) {
  std::vector<std::string> names;
  for (std::size_t at = 0; at < chosen.size();) {
    const int index = chosen[at];
    const ClientSpec& client = clients[index];
    const int size = entry_size(clients, index);
    const bool starts_group =
        !client.group.empty() && (index == 0 || clients[index - 1].group != client.group);
    const bool is_whole =
        starts_group && at + size <= chosen.size() && chosen[at + size - 1] == index + size - 1;
    names.push_back(is_whole ? client.group : client.name);
    at += is_whole ? size : 1;
  }
  return names;
}

}  // namespace laglab
