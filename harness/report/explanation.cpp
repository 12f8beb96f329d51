#include "report/explanation.hpp"

#include <fmt/core.h>

#include <cmath>

#include "metrics/units.hpp"
#include "metrics/variants.hpp"
#include "report/text.hpp"

namespace laglab {

namespace {

/// By `DropCause`.
constexpr std::array<std::string_view, 4> drop_names{"loss", "an outage", "a full queue",
                                                     "the MTU"};

std::string moment(Time time) { return fmt::format("{:.3f} s", to_seconds(time)); }
std::string span(Time time) { return format_quantity(to_seconds(time), Unit::seconds); }

std::string fate_text(const PacketFate& packet) {
  if (packet.dropped)
    return fmt::format("dropped by {}", drop_names[static_cast<int>(*packet.dropped)]);
  if (packet.arrival == never) return "still in flight at the end";
  return fmt::format(
      "arrived{} {}", packet.corrupted ? " damaged" : "",
      packet.arrival == packet.sent ? "at once" : "after " + span(packet.arrival - packet.sent));
}

std::string carrier_note(const Parting& parting, const PacketFate& packet) {
  const bool was_late = packet.arrival != never && packet.arrival > parting.ran;
  return "  <- first to carry the input" +
         (was_late ? ", " + span(packet.arrival - parting.ran) + " late" : "");
}

std::string packet_lines(const Incident& incident) {
  std::string text;
  for (const Direction direction : {Direction::up, Direction::down}) {
    const bool up = direction == Direction::up;
    for (const PacketFate& packet : incident.packets[static_cast<int>(direction)]) {
      text += fmt::format(
          "      {:<4} {:>7}  sent {}, {}{}\n", up ? "up" : "down",
          fmt::format("#{}", packet.sequence), moment(packet.sent), fate_text(packet),
          up && incident.parting.carrier == packet.sequence ? carrier_note(incident.parting, packet)
                                                            : "");
    }
  }
  return text;
}

std::string parting_lines(const Incident& incident) {
  const Parting& parting = incident.parting;
  std::string text =
      fmt::format("cause {}, at tick {}", facts_of(parting.cause).name, parting.tick);
  if (!incident.field.empty()) {
    text += fmt::format(", field {}: client {}, server {}", incident.field, incident.client_value,
                        incident.server_value);
  }
  text = detail_line(text);
  if (parting.pressed != never && parting.ran != never) {
    text += detail_line(fmt::format("the client made that input at {}, and its turn came at {}",
                                    moment(parting.pressed), moment(parting.ran)));
  }
  return text + packet_lines(incident);
}

std::string cause_table(const RunResult& run) {
  const double total = run.metrics["corrections.count"];
  if (std::isnan(total)) return "Nothing was predicted and reconciled, so nothing was corrected.\n";
  if (total == 0) return "No corrections.\n";
  std::string text = counted(static_cast<std::size_t>(total), "correction") + ", by cause:\n";
  for (const CauseFacts& cause : causes) {
    const double count = run.metrics[cause.metric()];
    if (count > 0)
      text += fmt::format("      {:<14}{:>8}{:>6.0f}%\n", cause.name, count, 100 * count / total);
  }
  return text;
}

}  // namespace

std::string explanation_text(const Explanation& explanation, const SummaryStyle& style) {
  const RunResult& run = explanation.run;
  std::string text = heading(run_title(run), style) + '\n' + cause_table(run);
  const auto add = [&](const std::string& title, const Incident& incident,
                       const std::string& lines) {
    const std::string client =
        incident.client ? ", client " + run.clients[*incident.client].name : "";
    text += '\n' + heading(title + client + ", at " + moment(incident.time), style) + lines;
  };
  if (const auto& incident = explanation.divergence) {
    const Divergence& first = run.divergences.front();
    add("First divergence: " + first.name, *incident,
        detail_line(fmt::format("tick {}{}: {}", first.tick,
                                first.field.empty() ? "" : ", field " + first.field,
                                first.message)) +
            packet_lines(*incident));
  }
  if (const auto& incident = explanation.unequal_step)
    add("First step on which the simulations differ", *incident, parting_lines(*incident));
  if (const auto& incident = explanation.drawing_fault) {
    add("Worst fault of drawing: " + format_quantity(incident->distance, Unit::metres), *incident,
        detail_line(fmt::format("cause drawing, at tick {}: the body was drawn that far from where "
                                "the client's simulation had it, with no correction behind it",
                                incident->parting.tick)) +
            packet_lines(*incident));
  }
  int rank = 0;
  for (const Incident& incident : explanation.corrections) {
    add(fmt::format("Correction {}: {}", ++rank, format_quantity(incident.distance, Unit::metres)),
        incident, parting_lines(incident));
  }
  return text + '\n' + run_verdict(run, style);
}

}  // namespace laglab
