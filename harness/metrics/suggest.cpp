#include "metrics/suggest.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace laglab {

namespace {

constexpr std::size_t unrelated = std::numeric_limits<std::size_t>::max();
// Past three slips a suggestion is more often wrong than right.
constexpr std::size_t most_slips = 3;

/// Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replace});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

/// Lower is closer. Slips rank before one name merely holding the other ("packet_loss", "loss").
std::size_t remoteness(std::string_view word, std::string_view name) {
  const std::string_view shorter = word.size() < name.size() ? word : name;
  const std::string_view longer = word.size() < name.size() ? name : word;
  const std::size_t surplus = longer.size() - shorter.size();
  const std::size_t allowed = std::clamp(longer.size() / 3, std::size_t{1}, most_slips);
  if (surplus <= allowed) {
    const std::size_t slips = edit_distance(word, name);
    if (slips <= allowed && slips < longer.size()) return slips;
  }
  const bool held = shorter.size() >= 3 && longer.find(shorter) != std::string_view::npos;
  return held ? most_slips + surplus : unrelated;
}

}  // namespace

std::string fold_name(std::string_view name) {
  std::string folded(name);
  for (char& c : folded) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    if (c == '-') c = '_';
  }
  return folded;
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& known) {
  const std::string folded = fold_name(word);
  const std::string* best = nullptr;
  std::size_t best_remoteness = unrelated;
  for (const std::string& name : known) {
    const std::size_t candidate = remoteness(folded, fold_name(name));
    if (candidate < best_remoteness) {
      best = &name;
      best_remoteness = candidate;
    }
  }
  return best ? "; did you mean '" + *best + "'?" : "";
}

}  // namespace laglab
