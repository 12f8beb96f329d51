#include "scenario/link_values.hpp"

#include <fmt/core.h>

#include "scenario/block.hpp"
#include "scenario/limits.hpp"
#include "scenario/paths.hpp"
#include "scenario/trace_file.hpp"

namespace laglab {

namespace {

Cycle read_cycle(const YamlNode& node, Reading&) {
  constexpr std::string_view joint = "every";
  const std::size_t at = fold_name(text_of(node)).find(joint);
  if (at == std::string::npos) {
    throw InputError(
        fmt::format("'{}' does not say how often; write it like `700ms every 15s`", node.text));
  }
  const Cycle cycle{read_time(node.text.substr(0, at), 1ns, limits::duration),
                    read_time(node.text.substr(at + joint.size()), 1ns, limits::duration)};
  if (cycle.length > cycle.every) {
    throw InputError(fmt::format("'{}' lasts longer than its period; shorten it", node.text));
  }
  return cycle;
}

YamlPtr write_cycle(const Cycle& cycle, const Scenario&) {
  return yaml_text(fmt::format("{} every {}", spell_time(cycle.length), spell_time(cycle.every)));
}

std::optional<Time> time_under(const YamlNode& block, std::string_view key, Time low, Time high) {
  std::optional<Time> time;
  if (const YamlNode* node = block.find(key)) {
    read_at(node->place, key, [&] { time = read_time(text_of(*node), low, high); });
  }
  return time;
}

bool is_none(const YamlNode& value) { return value.is_text() && fold_name(value.text) == "none"; }

TraceChoice read_trace(const YamlNode& value, Reading& reading) {
  if (is_none(value)) return {};
  const YamlNode block =
      value.is_map() ? value : *yaml_map({{"file", yaml_text(text_of(value), value.place)}});
  require_keys(block, {"file", "interval", "start", "digest"});
  const YamlNode* file = block.find("file");
  if (file == nullptr) throw InputError("give the trace's `file`");

  const std::string& scenario_file = reading.scenario.file;
  const std::shared_ptr<const TraceFile> trace = read_trace_file(
      path_of(*file, scenario_file), time_under(block, "interval", 1us, limits::ping_interval));
  const YamlNode* digest = block.find("digest");
  if (digest != nullptr && text_of(*digest) != trace->digest) {
    throw InputError(
        fmt::format("{} has changed: its digest is {}, not {}; restore it or remove `digest`",
                    file->text, trace->digest, digest->text));
  }
  const Time start = time_under(block, "start", {}, limits::duration).value_or(Time{});
  if (start >= trace->period()) {
    throw InputError(
        fmt::format("start is past the trace's end at {}", spell_time(trace->period())));
  }
  return {{trace, start}, respelled(*file, scenario_file, scenario_file), trace};
}

YamlPtr write_trace(const TraceChoice& choice, const Scenario&) {
  if (!choice.source) return yaml_text("none");
  std::vector<YamlEntry> entries{{"file", yaml_text(choice.file)}};
  if (choice.has_pings())
    entries.push_back({"interval", yaml_text(spell_time(choice.source->interval))});
  if (choice.start > Time{}) entries.push_back({"start", yaml_text(spell_time(choice.start))});
  entries.push_back({"digest", yaml_text(choice.source->digest)});
  return yaml_map(std::move(entries));
}

}  // namespace

YamlPtr with_paths_moved(const YamlNode& root, const std::string& from, const std::string& to) {
  YamlNode node = root;
  for (YamlPtr& item : node.items) item = with_paths_moved(*item, from, to);
  if (const YamlNode* command = node.find("command"); command && !node.find("directory"))
    node.entries.push_back({"directory", yaml_text(".", command->place)});
  for (YamlEntry& entry : node.entries) {
    if (entry.key == "settings") continue;
    const YamlNode& value = *entry.value;
    const bool is_path = entry.key == "file" || entry.key == "plugin" || entry.key == "directory" ||
                         (entry.key == "trace" && !is_none(value));
    entry.value = is_path && value.is_text() ? yaml_text(respelled(value, from, to))
                                             : with_paths_moved(value, from, to);
  }
  return std::make_shared<YamlNode>(std::move(node));
}

ValueType<Cycle> cycle_type() {
  return or_word<Cycle>({"`TIME every TIME`", read_cycle, write_cycle, shape::text()}, "none", {});
}

ValueType<TraceChoice> trace_type() {
  const shape::Shape time = shape::quantity(Unit::seconds);
  const shape::Shape block = fmt::format(
      R"({{"type":"object","additionalProperties":false,"required":["file"],"properties":)"
      R"({{"file":{0},"interval":{1},"start":{1},"digest":{0}}}}})",
      shape::text(), time);
  return {"a path, a block with `file`, or `none`", read_trace, write_trace,
          shape::any_of({shape::text(), block})};
}

}  // namespace laglab
