#include "netcode/peer/departures.hpp"

#include "wire/transfer.hpp"

namespace laglab::peer {

namespace {

/// What a report says of one leaver. A run of the leaver's inputs follows, from `first`.
struct Leaver {
  Tick count = 0;
  Tick first = 0;

  template <class Stream>
  void transfer(Stream& stream) {
    stream.wrapped(count, 32);
    stream.offset(first, count, 0);
  }
};

}  // namespace

Departures::Departures(const PeerContext& context, InputTable& inputs)
    : context_(context),
      inputs_(inputs),
      self_(context.lobby.slots[context.self]),
      reports_(inputs.slots()) {}

void Departures::declare(Slot slot, bool timed_out) {
  if (is_gone(slot)) return;
  gone_ |= 1U << slot;
  context_.observer.lost(slot, timed_out);
}

void Departures::write_report(BitWriter& writer, Slot to) const {
  const Report& theirs = reports_[to];
  const bool reports = !is_settled() || theirs.wants_answer;
  writer.write_flag(reports);
  if (!reports) return;
  writer.write_flag(!is_settled());
  writer.write(gone_, most_peers);
  for (Slot slot = 0; slot < inputs_.slots(); ++slot) {
    if (!is_gone(slot)) continue;
    Leaver leaver{inputs_.count(slot), inputs_.count(slot)};
    if ((theirs.gone >> slot & 1) != 0) leaver.first = std::min(leaver.first, theirs.counts[slot]);
    write_message(writer, leaver);
    inputs_.write_run(writer, slot, leaver.first);
  }
}

void Departures::read_report(BitReader& reader, Slot from) {
  Report& report = reports_[from];
  report.wants_answer = false;
  if (!reader.read_flag()) return;
  report.wants_answer = reader.read_flag();
  const auto gone = static_cast<std::uint32_t>(reader.read(most_peers));
  report.counts.resize(inputs_.slots());
  for (Slot slot = 0; slot < inputs_.slots(); ++slot) {
    if ((gone >> slot & 1) == 0) continue;
    Leaver leaver{inputs_.count(slot)};
    if (slot == self_ || slot == from || !read_message(reader, leaver)) return;
    declare(slot, false);
    report.gone |= 1U << slot;
    report.counts[slot] = std::max(report.counts[slot], leaver.count);
    if (!inputs_.read_run(reader, slot, leaver.first)) return;
  }
}

bool Departures::agrees(const Report& report) const {
  if (report.gone != gone_) return false;
  for (Slot slot = 0; slot < inputs_.slots(); ++slot) {
    if (is_gone(slot) && report.counts[slot] != inputs_.count(slot)) return false;
  }
  return true;
}

std::uint32_t Departures::settle() {
  if (is_settled()) return 0;
  for (Slot slot = 0; slot < inputs_.slots(); ++slot) {
    if (slot != self_ && !is_gone(slot) && !agrees(reports_[slot])) return 0;
  }
  const std::uint32_t ended = gone_ & ~settled_;
  settled_ = gone_;
  for (Slot slot = 0; slot < inputs_.slots(); ++slot) {
    if ((ended >> slot & 1) != 0) inputs_.end(slot);
  }
  return ended;
}

}  // namespace laglab::peer
