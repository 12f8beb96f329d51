// A user's netcode in a process of its own, behind the line protocol of docs/your-netcode.md.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <charconv>

#include "cast/foreign/child_process.hpp"
#include "cast/foreign/guest.hpp"
#include "cast/foreign/reports.hpp"
#include "metrics/errors.hpp"

namespace laglab::foreign {

namespace {

// In the order of `Call::Kind`, `laglab_event` and the bits of `laglab_trait`.
constexpr std::array<std::string_view, 6> call_words{"start", "receive", "tick",
                                                     "wake",  "event",   "stop"};
constexpr std::array<std::string_view, 5> event_words{"disconnect", "reconnect", "leave", "kick",
                                                      "restart_round"};
constexpr std::array<std::string_view, 5> trait_words{"peers", "prompt", "kicks", "rounds",
                                                      "timers"};

/// One line of the child's, taken word by word.
class Line {
 public:
  explicit Line(std::string_view text) : whole_(text), rest_(text) { skip_blanks(); }

  bool is_over() const { return rest_.empty(); }
  std::string_view take_rest() { return std::exchange(rest_, {}); }

  std::string_view word() {
    const std::string_view found(rest_.begin(), std::ranges::find_if(rest_, is_blank));
    rest_.remove_prefix(found.size());
    skip_blanks();
    return found;
  }

  template <class Number>
  Number number() {
    const std::string_view text = word();
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc{} && end == text.data() + text.size()) return value;
    refuse(text.empty()                 ? "a number is missing"
           : std::is_integral_v<Number> ? "it needs a whole number"
                                        : "it has a word where a number belongs");
  }

  [[noreturn]] void refuse(std::string_view why) const {
    constexpr std::size_t most_quoted = 80;
    std::string quoted(whole_.substr(0, most_quoted));
    std::ranges::replace_if(
        quoted, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
    throw Misbehaviour(
        "malformed_line",
        fmt::format("it wrote '{}{}': {}", quoted, whole_.size() > most_quoted ? "..." : "", why));
  }

 private:
  static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }
  void skip_blanks() {
    while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
  }

  std::string_view whole_;
  std::string_view rest_;
};

class ProcessGuest final : public Guest {
 public:
  ProcessGuest(const Props& props, std::function<void()> heed_interrupt)
      : Guest(*props.scenario.model_code),
        props_(props),
        child_(*props.scenario.model_code, std::move(heed_interrupt)) {}

  unsigned greet() override;
  void post(const Turn& turn) override;
  void play(const Turn& turn, Host& host) override;

 private:
  void write_greeting();
  unsigned read_traits(Line& line) const;
  void write_call(const Turn& turn, const Call& call);
  /// Hands `obey` each line up to the next `done`, but for those that may come at any time.
  template <class Obey>
  void read_answers(Obey obey);
  void obey(std::string_view verb, Line& line, Host& host);
  Bytes read_hex(Line& line);

  const Props& props_;
  ChildProcess child_;
  fmt::memory_buffer text_;
  /// How many turns are in `text_`, and how many of those have been played.
  int posted_ = 0;
  int played_ = 0;
  std::vector<std::uint8_t> bytes_;
  std::vector<double> values_;
};

template <class Obey>
void ProcessGuest::read_answers(Obey obey) {
  for (bool is_done = false; !is_done;) {
    Line line(child_.read_line());
    const std::string_view verb = line.word();
    is_done = verb == "done";
    if (verb == "fail") throw Misbehaviour("code_failed", std::string(line.take_rest()));
    if (verb == "read") {
      setting(line.word());
    } else if (!is_done && !verb.empty()) {
      obey(verb, line);
    }
    if (!line.is_over()) line.refuse("it has too many words");
  }
}

void ProcessGuest::write_greeting() {
  const Scenario& scenario = props_.scenario;
  const fmt::appender out(text_);
  fmt::format_to(out, "hello {} {} {}", LAGLAB_NETCODE_ABI, scenario.tick_rate.hertz(),
                 scenario.clients.size());
  for (const Field& field : props_.game->schema().input.fields())
    fmt::format_to(out, " {}", field.name);
  text_.push_back('\n');
  for (const auto& [name, value] : scenario.model_code->settings) {
    if (name.find_first_of(" \t\r\n") != std::string::npos ||
        value.find_first_of("\r\n") != std::string::npos) {
      throw InputError(fmt::format(
          "model.settings.{}: a command takes names of one word and values of one line", name));
    }
    fmt::format_to(out, "setting {} {}\n", name, value);
  }
}

unsigned ProcessGuest::greet() {
  write_greeting();
  child_.ask({text_.data(), text_.size()});
  std::optional<unsigned> traits;
  for (std::size_t asked = 0; asked <= props_.scenario.model_code->settings.size(); ++asked) {
    read_answers([&](std::string_view verb, Line& line) {
      if (verb != "netcode")
        line.refuse("answer `hello` with `netcode 1`, and write logs to standard error");
      traits = read_traits(line);
    });
    if (!traits) throw Misbehaviour("malformed_line", "it did not answer `hello` with `netcode 1`");
  }
  child_.answered();
  return traits.value_or(0);
}

unsigned ProcessGuest::read_traits(Line& line) const {
  if (const auto version = line.number<int>(); version != LAGLAB_NETCODE_ABI) {
    throw InputError(fmt::format(
        "model.command: '{}' speaks version {} of the protocol, but this laglab has version {}",
        fmt::join(props_.scenario.model_code->command, " "), version, LAGLAB_NETCODE_ABI));
  }
  unsigned traits = 0;
  while (!line.is_over()) {
    const auto* found = std::ranges::find(trait_words, line.word());
    if (found == trait_words.end())
      line.refuse(fmt::format("the traits are {}", fmt::join(trait_words, ", ")));
    traits |= 1U << (found - trait_words.begin());
  }
  return traits;
}

void ProcessGuest::write_call(const Turn& turn, const Call& call) {
  const fmt::appender out(text_);
  fmt::format_to(out, FMT_COMPILE("{} {} {}"), call_words[static_cast<int>(call.kind)], turn.node,
                 turn.now.count());
  if (call.kind == Call::Kind::start) {
    fmt::format_to(out, " {} {}", call.number, call.other);
  } else if (call.kind == Call::Kind::event) {
    fmt::format_to(out, " {} {}", event_words[call.number], call.other);
  } else if (call.kind == Call::Kind::tick) {
    fmt::format_to(out, FMT_COMPILE(" {}"), call.number);
    for (const double value : call.input) fmt::format_to(out, FMT_COMPILE(" {}"), value);
  } else if (call.kind == Call::Kind::receive) {
    constexpr std::string_view digits = "0123456789abcdef";
    fmt::format_to(out, FMT_COMPILE(" {} {} "), call.other, call.arrival.count());
    for (const std::uint8_t byte : call.bytes) {
      text_.push_back(digits[byte >> 4]);
      text_.push_back(digits[byte & 15]);
    }
  }
  text_.push_back('\n');
}

void ProcessGuest::post(const Turn& turn) {
  if (posted_++ == 0) text_.clear();
  for (const Call& call : turn.calls) write_call(turn, call);
}

void ProcessGuest::play(const Turn& turn, Host& host) {
  if (played_++ == 0) child_.ask({text_.data(), text_.size()});
  for (const Call& call : turn.calls) {
    host.begin(call);
    read_answers([&](std::string_view verb, Line& line) { obey(verb, line, host); });
    host.end();
  }
  if (played_ < posted_) return;
  posted_ = played_ = 0;
  child_.answered();
}

void ProcessGuest::obey(std::string_view verb, Line& line, Host& host) {
  if (verb == "send") {
    const auto to = line.number<std::int64_t>();
    host.send(to, read_hex(line));
  } else if (const std::optional<int> kind = find_report(verb)) {
    values_.clear();
    while (!line.is_over()) values_.push_back(line.number<double>());
    host.report(*kind, values_);
  } else if (verb == "wake_at") {
    host.wake_at(Time{line.number<std::int64_t>()});
  } else if (verb == "count" || verb == "sample") {
    const std::string_view name = line.word();
    const auto value = line.number<double>();
    verb == "count" ? host.count(name, value) : host.sample(name, value);
  } else {
    line.refuse("that is no answer of the protocol; write logs to standard error");
  }
}

Bytes ProcessGuest::read_hex(Line& line) {
  const std::string_view hex = line.word();
  bytes_.resize(hex.size() / 2);
  bool is_sound = hex.size() % 2 == 0;
  for (std::size_t index = 0; index < bytes_.size(); ++index) {
    const char* pair = &hex[2 * index];
    is_sound &= std::from_chars(pair, pair + 2, bytes_[index], 16).ptr == pair + 2;
  }
  if (!is_sound) line.refuse("a datagram is written as two hex digits a byte");
  return bytes_;
}

}  // namespace

std::unique_ptr<Guest> make_process_guest(const Props& props,
                                          std::function<void()> heed_interrupt) {
  return std::make_unique<ProcessGuest>(props, std::move(heed_interrupt));
}

}  // namespace laglab::foreign
