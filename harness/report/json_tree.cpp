#include "report/json_tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory_resource>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

namespace laglab {

namespace {

using Json = nlohmann::ordered_json;

/// Far deeper than any result, and shallow enough for the stack.
constexpr std::size_t deepest_nesting = 100;
/// Keys are found by looking through them. A client has a few hundred metrics.
constexpr std::uint32_t most_keys = 10'000;
/// Of one item, or of all that is not an item. A run of the largest room has about a million.
constexpr std::size_t most_values = 4'000'000;

/// Takes the events of nlohmann's parser.
class TreeBuilder {
 public:
  explicit TreeBuilder(const JsonVisitor& visitor) : visitor_(visitor) {}

  const JsonNode& root() const { return nodes_.front(); }

  bool null() { return add_value(nullptr); }
  bool boolean(bool value) { return add_value(value); }
  bool number_integer(std::int64_t value) { return add_value(value); }
  bool number_unsigned(std::uint64_t value) {
    return std::in_range<std::int64_t>(value) ? add_value(static_cast<std::int64_t>(value))
                                              : add_value(static_cast<double>(value));
  }
  bool number_float(double value, const std::string& /*text*/) { return add_value(value); }
  bool string(const std::string& text) { return add_value(kept(text)); }
  static bool binary(const Json::binary_t& /*bytes*/) { return false; }

  bool start_array(std::size_t /*size*/) { return open(JsonNode::List{}); }
  bool end_array() { return close(); }
  bool start_object(std::size_t /*size*/) { return open(JsonNode::Object{}); }
  bool end_object() { return close(); }
  bool key(const std::string& name) {
    if (nodes_[open_.back()].size == most_keys)
      throw InputError(fmt::format("an object in it has more than {} keys", most_keys));
    key_ = kept(name);
    return true;
  }

  static bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                          const Json::exception& error) {
    const std::string_view what = error.what();
    throw BrokenJson(std::string(what.substr(what.find("] ") + 2, 200)));
  }

 private:
  using Value = decltype(JsonNode::value);

  bool is_streaming() const {
    return open_.size() >= 2 && nodes_[open_[1]].is<JsonNode::List>() &&
           nodes_[open_[1]].key == visitor_.streamed;
  }

  std::string_view kept(std::string_view text) {
    auto& memory = is_streaming() ? item_texts_ : texts_;
    char* copy = static_cast<char*>(memory.allocate(text.size(), 1));
    return {copy, text.copy(copy, text.size())};
  }

  void add(const Value& value) {
    if (open_.size() == deepest_nesting) throw InputError("it is nested too deeply");
    if (nodes_.size() == most_values)
      throw InputError(fmt::format("a part of it has more than {} values", most_values));
    if (!open_.empty()) ++nodes_[open_.back()].size;
    nodes_.push_back({std::exchange(key_, {}), value});
    if (open_.size() == 1) visitor_.on_member(nodes_.back());
  }

  bool add_value(const Value& value) {
    add(value);
    return finish(nodes_.size() - 1);
  }

  bool open(const Value& value) {
    add(value);
    open_.push_back(nodes_.size() - 1);
    return true;
  }

  bool close() {
    const std::size_t index = open_.back();
    open_.pop_back();
    nodes_[index].span = static_cast<std::uint32_t>(nodes_.size() - index);
    return finish(index);
  }

  bool finish(std::size_t index) {
    if (open_.size() != 2 || !is_streaming()) return true;
    visitor_.on_item(nodes_[index]);
    nodes_.resize(index);
    --nodes_[open_.back()].size;
    item_texts_.release();
    return true;
  }

  const JsonVisitor& visitor_;
  std::vector<JsonNode> nodes_;
  /// The places of the lists and objects whose ends have not come yet.
  std::vector<std::size_t> open_;
  std::string_view key_;
  std::pmr::monotonic_buffer_resource texts_;
  std::pmr::monotonic_buffer_resource item_texts_;
};

void append_text(const JsonNode& node, std::string& text) {
  const auto append = [&]<class Value>(const Value& value) {
    if constexpr (std::is_empty_v<Value>) {
      constexpr bool is_object = std::is_same_v<Value, JsonNode::Object>;
      text += is_object ? '{' : '[';
      for (const JsonNode& inner : node) {
        if (&inner != &*node.begin()) text += ',';
        if (is_object) text.append(Json(inner.key).dump()) += ':';
        append_text(inner, text);
      }
      text += is_object ? '}' : ']';
    } else {
      text += Json(value).dump();
    }
  };
  std::visit(append, node.value);
}

}  // namespace

const JsonNode* JsonNode::find(std::string_view name) const {
  const JsonNode* found = nullptr;
  for (const JsonNode& member : *this) {
    if (member.key == name) found = &member;
  }
  return found;
}

std::string JsonNode::text() const {
  std::string text;
  append_text(*this, text);
  return text;
}

void read_json(std::istream& stream, const JsonVisitor& visitor) {
  TreeBuilder builder(visitor);
  Json::sax_parse(stream, &builder);
  visitor.on_whole(builder.root());
}

}  // namespace laglab
