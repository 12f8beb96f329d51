// Builds the tree from yaml-cpp's events. Its own Node API would pass duplicate keys, later
// documents, unclosed quotes and alias cycles without a word.
#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>

#include "scenario/limits.hpp"
#include "scenario/yaml_tree.hpp"

namespace laglab {

namespace {

using Kind = YamlNode::Kind;
using namespace std::string_view_literals;

struct Subtree {
  YamlPtr node;
  /// How many values a walk of it meets, a long text counting as several.
  std::size_t weight = 1;
  int height = 0;
};

/// A list or map whose end has not come yet.
struct OpenNode {
  YamlNode node;
  YAML::anchor_t anchor = YAML::NullAnchor;
  std::size_t weight = 1;
  int height = 1;
  YamlPtr pending_key;
  std::map<std::string, int> key_lines;
  std::vector<YamlPtr> merged;
};

class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(Place start) : start_(std::move(start)), last_quote_(start_) {}

  void read(std::string_view text) {
    std::istringstream stream{std::string(text)};
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(*this)) {
    }
  }

  YamlPtr root() const {
    return root_ ? root_ : std::make_shared<YamlNode>(YamlNode{Kind::empty, start_});
  }
  const Place& last_quote() const { return last_quote_; }

  Place place_of(const YAML::Mark& mark) const {
    if (start_.is_override() || mark.is_null()) return start_;
    return {start_.origin, mark.line + 1, mark.column + 1};
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // The parser never gets past a comma outside brackets: it starts empty documents for ever.
    if (mark.pos == document_start_) refuse(place_of(mark), "stray comma; remove it");
    document_start_ = mark.pos;
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (open_.empty()) return;
    // An empty value's mark is that of whatever follows it.
    const YamlPtr& key = open_.back().pending_key;
    add({std::make_shared<YamlNode>(YamlNode{Kind::empty, key ? key->place : place_of(mark)})},
        anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      refuse(place_of(mark), "this alias is inside the value that it stands for; remove it");
    }
    aliased_values_ += found->second.weight;
    if (aliased_values_ > limits::aliased_values) {
      refuse(place_of(mark),
             fmt::format("aliases expand to more than {} values; use `count` for like clients",
                         limits::aliased_values));
    }
    require_depth(mark, found->second.height);
    add(found->second, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    begin_value(mark, tag);
    if (tag == "!") last_quote_ = place_of(mark);
    add({yaml_text(value, place_of(mark)), 1 + value.size() / sizeof(YamlNode)}, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Kind::list, mark, tag, anchor);
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Kind::map, mark, tag, anchor);
  }
  void OnMapEnd() override { close(); }

 private:
  void begin_value(const YAML::Mark& mark, const std::string& tag) const {
    if (root_) {
      refuse(place_of(mark),
             "a second document starts here; remove the `---` before it, or indent this line like "
             "the first key");
    }
    if (tag.size() > 1 && !tag.starts_with("tag:yaml.org,2002:")) {
      refuse(place_of(mark),
             fmt::format("the tag '{}' has no meaning here; remove it, or quote the value", tag));
    }
  }

  void require_depth(const YAML::Mark& mark, int height) const {
    if (static_cast<int>(open_.size()) + height > limits::nesting) {
      refuse(place_of(mark),
             fmt::format("values nest more than {} deep; look for unclosed brackets",
                         limits::nesting));
    }
  }

  void open(Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
    begin_value(mark, tag);
    require_depth(mark, 1);
    open_.push_back({{kind, place_of(mark)}, anchor});
  }

  void close() {
    OpenNode done = std::move(open_.back());
    open_.pop_back();
    // A map's own keys win over merged ones, and an earlier merge over a later one.
    for (const YamlPtr& source : done.merged) {
      if (!source->is_map()) refuse(source->place, "`<<` merges only maps; write `<<: *anchor`");
      const bool has_delay = done.key_lines.contains("rtt") || done.key_lines.contains("latency");
      for (const YamlEntry& entry : source->entries) {
        if (has_delay && (entry.key == "rtt" || entry.key == "latency")) continue;  // One key.
        if (done.key_lines.emplace(entry.key, 0).second) done.node.entries.push_back(entry);
      }
    }
    add({std::make_shared<YamlNode>(std::move(done.node)), done.weight, done.height}, done.anchor);
  }

  void add(const Subtree& value, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = value;
    if (open_.empty()) {
      root_ = value.node;
      return;
    }
    OpenNode& parent = open_.back();
    parent.weight += value.weight;
    parent.height = std::max(parent.height, value.height + 1);
    if (parent.node.is_list()) {
      parent.node.items.push_back(value.node);
    } else if (parent.pending_key) {
      add_entry(parent, *parent.pending_key, value.node);
      parent.pending_key = nullptr;
    } else if (value.node->is_text()) {
      parent.pending_key = value.node;
    } else {
      refuse(value.node->place, "a key is missing here; look for a stray comma, colon or bracket");
    }
  }

  static void add_entry(OpenNode& map, const YamlNode& key, const YamlPtr& value) {
    const auto [first, is_new] = map.key_lines.emplace(fold_name(key.text), key.place.line);
    if (!is_new) {
      const std::string where =
          first->second > 0 ? fmt::format(", first on line {}", first->second) : "";
      refuse(key.place, fmt::format("duplicate key '{}'{}; keep one", key.text, where));
    }
    if (key.text == "<<") {
      map.merged = value->is_list() ? value->items : std::vector{value};
    } else {
      map.node.entries.push_back({first->first, value, key.place});
    }
  }

  Place start_;
  Place last_quote_;
  YamlPtr root_;
  std::vector<OpenNode> open_;
  std::map<YAML::anchor_t, Subtree> anchors_;
  std::size_t aliased_values_ = 0;
  std::optional<int> document_start_;
};

/// yaml-cpp notices an unclosed quote only if the text does not end in a line break.
std::string_view without_trailing_space(std::string_view text) {
  const bool is_utf16 = text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
  const std::size_t last = text.find_last_not_of(" \t\r\n\0"sv);
  if (last == std::string_view::npos) return {};
  return text.substr(0, (is_utf16 ? last | 1U : last) + 1);
}

/// yaml-cpp lets some tabs pass as indentation, which moves a key to another block, and stops at
/// harmless ones before a comment or a line's end. The first are refused, the others blanked.
std::string without_tab_indents(std::string text, const Place& start) {
  const bool indents_matter = !start.is_override() && !text.starts_with('{');
  std::size_t at = 0;
  for (int line = 1; at < text.size(); ++line) {
    const std::size_t content = std::min(text.find_first_not_of(" \t\0"sv, at), text.size());
    const bool has_key = "#\r\n\0"sv.find(text[content]) == std::string_view::npos;
    for (; at < content; ++at) {
      if (text[at] != '\t') continue;
      if (has_key && indents_matter) {
        refuse({start.origin, line, 1}, "this line is indented with a tab; YAML needs spaces");
      }
      text[at] = ' ';
    }
    at = std::min(text.find('\n', at), text.size()) + 1;
  }
  return text;
}

/// Where the quote opens that runs to the end of `text`.
Place unclosed_quote(std::string_view text, const Place& start) {
  TreeBuilder builder(start);
  try {
    builder.read(std::string(text) + "\n");
  } catch (const std::runtime_error&) {
    // Brackets around the quote stay open too; the quote was seen before that.
    return builder.last_quote();
  }
  return builder.last_quote();
}

std::string syntax_advice(const std::string& cause, std::string_view text) {
  namespace message = YAML::ErrorMsg;
  if (cause == message::END_OF_MAP_FLOW)
    return "a `{` is not closed; add the `}` or a missing comma";
  if (cause == message::END_OF_SEQ_FLOW)
    return "a `[` is not closed; add the `]` or a missing comma";
  if (cause == message::UNKNOWN_ANCHOR) return cause + "; put `&name` on a value before `*name`";
  if (cause == message::CHAR_IN_BLOCK) return "a value cannot start with `>` or `|`; remove it";
  if (text.starts_with("```")) return "a Markdown fence is not YAML; remove the ``` lines";
  if (text.find("\u00a0") != std::string_view::npos) {
    return "not valid YAML, and the text holds a no-break space (U+00A0); retype it as a space";
  }
  return fmt::format(
      "not valid YAML ({}); check the indentation, colons and quotes here and on the line before",
      cause);
}

}  // namespace

YamlPtr parse_yaml(std::string_view text, const Place& start) {
  if (text.size() > limits::file_bytes) {
    refuse(start, fmt::format("larger than the limit of {} MiB; is this a scenario?",
                              limits::file_bytes >> 20));
  }
  std::string lines(text);
  // YAML allows a lone CR as a line break, and yaml-cpp does not.
  if (lines.find('\n') == std::string::npos) std::replace(lines.begin(), lines.end(), '\r', '\n');
  const std::string spaced = without_tab_indents(lines, start);
  TreeBuilder builder(start);
  try {
    builder.read(without_trailing_space(spaced));
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) {
      refuse(unclosed_quote(spaced, start), "a quote is never closed; add the closing quote");
    }
    refuse(builder.place_of(error.mark), syntax_advice(error.msg, text));
  }
  return builder.root();
}

}  // namespace laglab
