#include "cast/foreign/guest.hpp"

#include <fmt/core.h>

#include "metrics/suggest.hpp"

namespace laglab::foreign {

namespace {

/// They are kept only to suggest the fix for a typing mistake.
constexpr std::size_t most_remembered = 256;

}  // namespace

const char* Guest::setting(std::string_view name) {
  const std::string folded = fold_name(name);
  for (std::size_t index = 0; index < was_read_.size(); ++index) {
    if (code_.settings[index].first != folded) continue;
    was_read_[index] = true;
    return code_.settings[index].second.c_str();
  }
  if (asked_in_vain_.size() < most_remembered && std::ranges::count(asked_in_vain_, folded) == 0)
    asked_in_vain_.push_back(folded);
  return nullptr;
}

std::string Guest::unread_settings() const {
  std::string text;
  for (std::size_t index = 0; index < was_read_.size(); ++index) {
    if (was_read_[index]) continue;
    const std::string& name = code_.settings[index].first;
    const std::string fix = did_you_mean(name, asked_in_vain_);
    text += fmt::format("{}the code never read model.settings.{}{}", text.empty() ? "" : " ", name,
                        fix.empty() ? "; remove it, or read it." : fix);
  }
  return text;
}

}  // namespace laglab::foreign
