// Writes a tree as JSON or as YAML.
#include <nlohmann/json.hpp>
#include <utility>

#include "scenario/yaml_tree.hpp"

namespace laglab {

namespace {

/// A JSON string is also a YAML one.
std::string in_quotes(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string quoted_if_needed(const std::string& text) {
  const std::string folded = fold_name(text);
  const bool is_plain = !text.empty() && folded != "null" && text != "-" &&
                        !text.starts_with("- ") && !text.ends_with(' ') &&
                        std::string_view(" %<>=!").find(text[0]) == std::string_view::npos &&
                        folded.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_./ %<>=!") ==
                            std::string::npos;
  return is_plain ? text : in_quotes(text);
}

struct FlowStyle {
  std::string (*spell)(const std::string&);
  std::string_view comma;
  std::string_view colon;
};

constexpr FlowStyle json_style{in_quotes, ",", ":"};
constexpr FlowStyle yaml_style{quoted_if_needed, ", ", ": "};

void write_flow(const YamlNode& node, const FlowStyle& style, std::string& out) {
  if (!node.is_list() && !node.is_map()) {
    out += node.is_text() ? style.spell(node.text) : node.text;
    return;
  }
  out += node.is_list() ? '[' : '{';
  std::string_view separator;
  for (const YamlPtr& item : node.items) {
    out += std::exchange(separator, style.comma);
    write_flow(*item, style, out);
  }
  for (const YamlEntry& entry : node.entries) {
    out.append(std::exchange(separator, style.comma))
        .append(style.spell(entry.key))
        .append(style.colon);
    write_flow(*entry.value, style, out);
  }
  out += node.is_list() ? ']' : '}';
}

void write_block(const YamlNode& map, const std::string& indent, std::string& out) {
  for (const YamlEntry& entry : map.entries) {
    const YamlNode& value = *entry.value;
    out += indent + entry.key + ':';
    if (value.entries.empty() && value.items.empty()) {
      out += ' ';
      write_flow(value, yaml_style, out);
    }
    out += '\n';
    write_block(value, indent + "  ", out);
    for (const YamlPtr& item : value.items) {
      out += indent + "  - ";
      write_flow(*item, yaml_style, out);
      out += '\n';
    }
  }
}

}  // namespace

std::string to_json(const YamlNode& node) {
  std::string out;
  write_flow(node, json_style, out);
  return out;
}

std::string to_yaml(const YamlNode& map) {
  std::string out;
  write_block(map, "", out);
  return out;
}

}  // namespace laglab
