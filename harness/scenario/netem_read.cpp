// Reads netem's options, with the units and defaults of tc.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "scenario/limits.hpp"
#include "scenario/netem.hpp"
#include "scenario/values.hpp"

namespace laglab {

namespace {

/// netem's default.
constexpr int usual_limit = 1000;

/// The words of the options, and the values that they spell.
class Words {
 public:
  explicit Words(std::string_view text) {
    std::istringstream stream{std::string(text)};
    for (std::string word; stream >> word;) {
      if (word == "netem") {
        words_.clear();
      } else if (word != "\\") {
        words_.push_back(word);
      }
    }
  }

  bool at_end() const { return next_ == words_.size(); }
  bool at_number() const { return !at_end() && words_[next_].find_first_of("-.0123456789") == 0; }

  std::string take() {
    if (at_end()) throw InputError("a value is missing");
    return words_[next_++];
  }

  bool take_if(std::string_view word) {
    if (at_end() || fold_name(words_[next_]) != word) return false;
    ++next_;
    return true;
  }

  /// The % sign is optional: 0.5 is 0.5%.
  double share() {
    const std::string word = take();
    return read_quantity(word.ends_with('%') ? word : word + '%', Unit::share, 0, 1);
  }
  double share_or(double fallback) { return at_number() ? share() : fallback; }

  /// A bare number is refused, since its unit depends on the version of tc.
  Time time() {
    std::string word = take();
    if (word.ends_with("secs")) word.pop_back();
    if (word.ends_with("sec")) word.resize(word.size() - 2);
    return read_time(word, {}, limits::latency);
  }

  int count() { return static_cast<int>(read_whole(take(), 1, 1'000'000'000)); }
  double bytes_a_second();

  /// Refuses a correlation other than 0.
  void no_correlation(std::string_view advice) {
    if (share_or(0) > 0) throw InputError(fmt::format("netem's correlation distorts {}", advice));
  }

 private:
  std::vector<std::string> words_;
  std::size_t next_ = 0;
};

double Words::bytes_a_second() {
  const std::string word = fold_name(take());
  const std::size_t end = std::min(word.find_first_not_of(".0123456789"), word.size());
  std::string_view unit = std::string_view(word).substr(end);
  // To tc, "bps" is bytes a second and a bare number is bits.
  double factor = unit.ends_with("bps") ? 1 : 0.125;
  if (unit.ends_with("bps") || unit.ends_with("bit")) {
    unit.remove_suffix(3);
    const std::size_t power = unit.empty() ? 0 : std::string_view("kmgt").find(unit[0]) + 1;
    if (power > 0) unit.remove_prefix(1);
    const bool is_binary = power > 0 && unit == "i";
    if (is_binary) unit = {};
    for (std::size_t step = 0; step < power; ++step) factor *= is_binary ? 1024 : 1000;
  }
  if (end == 0 || !unit.empty()) {
    throw InputError(fmt::format("'{}' is not a rate; write it like 256kbit or 10mbit", word));
  }
  return std::min(read_quantity(word.substr(0, end), Unit::number, 0, 1e15) * factor, limits::rate);
}

void read_delay(Words& words, LinkPatch& patch, NetemSettings&) {
  patch.latency = words.time();
  patch.jitter = words.at_number() ? words.time() : Time{};
  words.no_correlation("the spread of the delay; remove it");
}

void read_distribution(Words& words, LinkPatch& patch, NetemSettings&) {
  constexpr std::array shapes{DelayShape::uniform, DelayShape::normal, DelayShape::clipped_pareto,
                              DelayShape::paretonormal};
  patch.distribution = shapes.at(
      choose(*yaml_text(words.take()), "name", {"uniform", "normal", "pareto", "paretonormal"}));
}

/// Gilbert and Elliott's: state 0 is good and 1 is bad.
LossChain read_gemodel(Words& words) {
  LossChain chain;
  chain.moves[0][1] = words.share();
  chain.moves[1][0] = words.share_or(1 - chain.moves[0][1]);
  chain.loss[1] = words.share_or(1);
  chain.loss[0] = words.share_or(0);
  return chain;
}

/// netem's states 1, 3, 2 and 4: good, lost in a burst, delivered in a burst, and lost alone.
LossChain read_four_states(Words& words) {
  LossChain chain{.loss = {0, 1, 0, 1}};
  chain.moves[0][1] = words.share();
  chain.moves[1][0] = words.share_or(1 - chain.moves[0][1]);
  chain.moves[1][2] = words.share_or(0);
  chain.moves[2][1] = words.share_or(1);
  chain.moves[0][3] = words.share_or(0);
  chain.moves[3][0] = 1;
  constexpr double certain = 1 + 1e-9;
  if (chain.moves[0][1] + chain.moves[0][3] > certain ||
      chain.moves[1][0] + chain.moves[1][2] > certain) {
    throw InputError("p13 + p14 and p31 + p32 cannot pass 100%");
  }
  return chain;
}

void read_loss(Words& words, LinkPatch& patch, NetemSettings& netem) {
  patch.loss = 0;
  patch.burst = Burst{};
  netem.chain.reset();
  const bool is_gemodel = words.take_if("gemodel");
  if (!is_gemodel && !words.take_if("state")) {
    words.take_if("random");
    patch.loss = words.share();
    return words.no_correlation(
        "the share lost; remove it, and add the key `burst` for runs of losses");
  }
  const LossChain chain = is_gemodel ? read_gemodel(words) : read_four_states(words);
  const double onset = chain.moves[0][1];
  const double recovery = chain.moves[1][0];
  const bool is_plain_burst = chain.loss[0] == 0 && chain.loss[1] == 1 && chain.moves[1][2] == 0 &&
                              chain.moves[0][3] == 0 && onset < 1 &&
                              recovery >= 1 / limits::burst_packets;
  if (is_plain_burst) {
    patch.loss = onset / (onset + recovery);
    patch.burst = Burst{.packets = 1 / recovery};
  } else {
    netem.chain = chain;
  }
}

double read_plain_share(Words& words) {
  const double share = words.share();
  words.no_correlation("the share; remove it");
  return share;
}

void read_rate(Words& words, LinkPatch& patch, NetemSettings&) {
  patch.rate = words.bytes_a_second();
  if (words.at_number())
    throw InputError("packet and cell overheads are not supported; remove them");
}

void read_slot(Words& words, LinkPatch& patch, NetemSettings&) {
  const auto refuse_others = [] {
    throw InputError("only slots of one length and any size are supported, as in `slot 10ms`");
  };
  if (words.take_if("distribution")) refuse_others();
  const Time length = words.time();
  if (words.at_number() && words.time() != length) refuse_others();
  if (words.take_if("packets") || words.take_if("bytes")) refuse_others();
  patch.hold = Cycle{length, length};
}

struct Option {
  std::string name;
  void (*read)(Words&, LinkPatch&, NetemSettings&);
};

const std::vector<Option>& all_options() {
  using P = LinkPatch;
  using N = NetemSettings;
  static const std::vector<Option> options{
      {"delay", read_delay},
      {"latency", read_delay},
      {"distribution", read_distribution},
      {"loss", read_loss},
      {"drop", read_loss},
      {"duplicate", [](Words& words, P& patch, N&) { patch.duplicate = read_plain_share(words); }},
      {"corrupt", [](Words& words, P& patch, N&) { patch.corrupt = read_plain_share(words); }},
      {"reorder", [](Words& words, P&, N& netem) { netem.early = read_plain_share(words); }},
      {"gap", [](Words& words, P&, N& netem) { netem.gap = words.count(); }},
      {"limit", [](Words& words, P&, N& netem) { netem.limit = words.count(); }},
      {"rate", read_rate},
      {"slot", read_slot},
      {"seed",
       [](Words&, P&, N&) { throw InputError("the scenario's `seed` decides; remove it"); }},
      {"ecn", [](Words&, P&, N&) { throw InputError("marking is not supported; remove it"); }}};
  return options;
}

/// Applies the rules between options.
void settle(LinkPatch& patch, const NetemSettings& netem) {
  if (netem.early > 0 && patch.latency.value_or(Time{}) == Time{}) {
    throw InputError("reorder sends packets ahead of the delay, so it needs `delay`");
  }
  if (netem.gap > 1 && netem.early == 0) throw InputError("gap needs `reorder`");
  if (patch.distribution && patch.jitter.value_or(Time{}) == Time{}) {
    throw InputError("distribution needs a jitter, as in `delay 50ms 10ms`");
  }
  if (patch.jitter) {
    patch.distribution = patch.distribution.value_or(DelayShape::uniform);
    patch.jitter_reorders = patch.rate.value_or(0) == 0;
  }
  if (patch.rate) patch.queue = QueueLimit{.packets = std::min(netem.limit, limits::queue_packets)};
}

}  // namespace

LinkPatch read_netem(std::string_view options) {
  Words words(options);
  if (words.at_end()) throw InputError("give netem's options, as in `delay 50ms 10ms loss 1%`");
  LinkPatch patch;
  NetemSettings netem{.limit = usual_limit};
  while (!words.at_end()) {
    const Option& option =
        all_options()[choose(*yaml_text(words.take()), "option", names_in(all_options()))];
    try {
      option.read(words, patch, netem);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", option.name, error.what()));
    }
  }
  settle(patch, netem);
  patch.netem = NetemChoice{netem, std::string(options)};
  return patch;
}

}  // namespace laglab
