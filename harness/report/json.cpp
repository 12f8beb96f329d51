#include "report/json.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "metrics/result_layout.hpp"

namespace laglab {

namespace {

using namespace result_layout;
using Json = nlohmann::ordered_json;

std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Writes straight to text: building a tree first took longer than the runs of a large study.
class JsonWriter {
 public:
  explicit JsonWriter(const Sink& sink) : sink_(sink) {}

  void write(const Result& result) {
    fmt::format_to(out(), R"({{"format": {}, "version": "{}", "passed": {})", format_version,
                   LAGLAB_VERSION, all_passed(result));
    separator_ = ",\n";
    members(*this, const_cast<Result&>(result));
    put_text(",\n\"runs\": [");
    for (const RunResult& run : result.runs) {
      put_text(&run == result.runs.data() ? "\n" : ",\n");
      put_object(run, ",\n  ");
      flush();
    }
    put_text("\n]}\n");
    flush();
  }

  void operator()(std::string_view name, const auto& value, bool present = true) {
    if (!present) return;
    fmt::format_to(out(), FMT_COMPILE("{}\"{}\": "), is_first_ ? "" : separator_, name);
    is_first_ = false;
    put(value);
  }

 private:
  fmt::appender out() { return fmt::appender(buffer_); }
  void put_text(std::string_view text) { buffer_.append(text); }

  void flush() {
    sink_({buffer_.data(), buffer_.size()});
    buffer_.clear();
  }

  void put(bool value) { put_text(value ? "true" : "false"); }
  void put(std::integral auto value) { fmt::format_to(out(), FMT_COMPILE("{}"), value); }
  void put(const std::string& text) { put_text(text.empty() ? "null" : dumped(text)); }
  void put(Shift shift) { put(std::string(shift_names[static_cast<std::size_t>(shift)])); }
  void put(Decimal number) { fmt::format_to(out(), "\"{}\"", number.value); }
  void put(Hex number) { fmt::format_to(out(), "\"{:016x}\"", number.value); }
  void put(Not flag) { put(!flag.value); }
  void put(NullIs number) { put(number.value); }

  void put(double value) {
    if (!std::isfinite(value)) return put_text("null");
    // Adding 0 turns -0 into 0.
    fmt::format_to(out(), FMT_COMPILE("{}"), value + 0.0);
  }

  /// Plots need no more digits, and a float gives this many back unchanged.
  void put(float value) {
    if (!std::isfinite(value)) return put_text("null");
    std::array<char, 16> text{};
    buffer_.append(
        text.data(),
        std::to_chars(text.begin(), text.end(), value + 0.0F, std::chars_format::general, 6).ptr);
  }

  void put(const Params& params) {
    Json object = Json::object();
    for (const auto& [key, value] : params) object[key] = value;
    put_text(dumped(object));
  }

  void put(const std::shared_ptr<const std::string>& settings) {
    if (settings != settings_) settings_text_ = settings ? dumped(Json::parse(*settings)) : "{}";
    settings_ = settings;
    put_text(settings_text_);
  }

  void put(const MetricValues& metrics) {
    std::vector<std::string>& keys = keys_[metrics.names.get()];
    while (keys.size() < metrics.values.size())
      keys.push_back((keys.empty() ? "" : ", ") + dumped((*metrics.names)[keys.size()]) + ": ");
    put_text("{");
    for (std::size_t index = 0; index < metrics.values.size(); ++index) {
      put_text(keys[index]);
      put(metrics.values[index]);
    }
    put_text("}");
  }

  template <class Value>
  void put(const std::optional<Value>& value) {
    put(*value);
  }
  void put(const std::shared_ptr<const Detail>& detail) { put_object(*detail, ",\n    "); }
  void put(const std::array<float, 2>& point) { put_list(point, ","); }

  template <class Item>
  void put(const std::vector<Item>& items) {
    constexpr bool is_plot_data =
        std::is_same_v<Item, float> || std::is_same_v<Item, std::array<float, 2>>;
    put_list(items, is_plot_data ? "," : ",\n    ");
  }

  template <class Record>
    requires std::is_class_v<Record>
  void put(const Record& record) {
    put_object(record, ", ");
  }

  void put_list(const auto& items, std::string_view separator) {
    put_text("[");
    for (const auto& item : items) {
      if (&item != items.data()) put_text(separator);
      put(item);
    }
    put_text("]");
  }

  template <class Record>
  void put_object(const Record& record, std::string_view separator) {
    const std::string_view outer = std::exchange(separator_, separator);
    is_first_ = true;
    put_text("{");
    // The layout serves the reader too, and so takes what it could change.
    members(*this, const_cast<Record&>(record));
    put_text("}");
    separator_ = outer;
  }

  const Sink& sink_;
  fmt::memory_buffer buffer_;
  std::string_view separator_;
  bool is_first_ = false;
  // Runs share these, so each is turned into text once.
  std::shared_ptr<const std::string> settings_;
  std::string settings_text_ = "{}";
  std::map<const std::vector<std::string>*, std::vector<std::string>> keys_;
};

}  // namespace

void write_json(const Result& result, const Sink& sink) { JsonWriter(sink).write(result); }

}  // namespace laglab
