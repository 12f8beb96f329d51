#include "report/result_reader.hpp"

#include <fmt/core.h>

#include <charconv>
#include <fstream>
#include <nlohmann/json.hpp>

#include "metrics/errors.hpp"
#include "metrics/result_layout.hpp"

namespace laglab {

namespace {

using namespace result_layout;
using Json = nlohmann::ordered_json;

/// Far deeper than any result, and shallow enough for the stack.
constexpr int deepest_nesting = 100;
/// Each key is compared with all before it. A client has a few hundred metrics.
constexpr int most_keys = 10'000;
/// Of one run, or of all that is not a run. The largest room has about a million.
constexpr int most_values = 4'000'000;

void require(bool holds, std::string_view otherwise) {
  if (!holds) throw InputError(std::string(otherwise));
}

/// Refuses a tree that would take too much stack, time or memory, while it is still being parsed.
class TreeLimits {
 public:
  void count(int depth, Json::parse_event_t event) {
    using Event = Json::parse_event_t;
    require(depth < deepest_nesting, "it is nested too deeply");
    if (event == Event::object_start) keys_[depth + 1] = 0;
    if (event == Event::key && ++keys_[depth] > most_keys)
      throw InputError(fmt::format("an object in it has more than {} keys", most_keys));
    const bool is_value =
        event == Event::value || event == Event::object_start || event == Event::array_start;
    if (is_value && ++values_ > most_values)
      throw InputError(fmt::format("a part of it has more than {} values", most_values));
  }

  void forget_values() { values_ = 0; }

 private:
  std::array<int, deepest_nesting + 1> keys_{};
  int values_ = 0;
};

class JsonReader {
 public:
  template <class Record>
    requires std::is_class_v<Record>
  void get(const Json& json, Record& record) {
    require(json.is_object(), "expected an object");
    const Json* outer = std::exchange(object_, &json);
    members(*this, record);
    object_ = outer;
  }

  void operator()(const char* name, auto&& value) {
    require(object_->contains(name), std::string(name) + " is missing");
    (*this)(name, value, true);
  }

  void operator()(const char* name, auto&& value, bool /*present*/) {
    const auto found = object_->find(name);
    if (found == object_->end()) return;
    try {
      get(*found, value);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", name, error.what()));
    }
  }

 private:
  void get(const Json& json, bool& value) {
    require(json.is_boolean(), "expected true or false");
    value = json.get<bool>();
  }

  template <std::integral Whole>
  void get(const Json& json, Whole& value) {
    require(json.is_number_integer() && std::in_range<Whole>(json.get<std::int64_t>()),
            "expected a whole number");
    value = json.get<Whole>();
  }

  template <std::floating_point Real>
  void get(const Json& json, Real& value) {
    require(json.is_number() || json.is_null(), "expected a number");
    value = static_cast<Real>(json.is_null() ? no_samples : json.get<double>());
  }

  void get(const Json& json, Not& flag) {
    get(json, flag.value);
    flag.value = !flag.value;
  }

  void get(const Json& json, NullIs& number) {
    get(json, number.value);
    if (json.is_null()) number.value = number.meaning;
  }

  void get(const Json& json, std::string& text) {
    require(json.is_string() || json.is_null(), "expected text");
    text = json.is_null() ? "" : json.get<std::string>();
  }

  template <int Base>
  void get(const Json& json, AsText<Base>& number) {
    std::string text;
    get(json, text);
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, number.value, Base);
    require(parsed.ec == std::errc{} && parsed.ptr == end, "expected a number as text");
  }

  void get(const Json& json, Shift& shift) {
    std::string text;
    get(json, text);
    const auto* found = std::find(shift_names.begin(), shift_names.end(), text);
    require(found != shift_names.end(), "unknown value");
    shift = static_cast<Shift>(found - shift_names.begin());
  }

  void get(const Json& json, Params& params) {
    require(json.is_object(), "expected an object");
    for (const auto& item : json.items())
      get(item.value(), params.emplace_back(item.key(), "").second);
  }

  void get(const Json& json, std::shared_ptr<const std::string>& settings) {
    require(json.is_object(), "expected an object");
    std::string text = json.dump();
    if (!settings_ || *settings_ != text)
      settings_ = std::make_shared<std::string>(std::move(text));
    settings = settings_;
  }

  void get(const Json& json, MetricValues& metrics) {
    require(json.is_object(), "expected an object");
    const auto& object = json.get_ref<const Json::object_t&>();
    const auto has_name = [](const auto& entry, const std::string& name) {
      return entry.first == name;
    };
    if (!names_ ||
        !std::equal(object.begin(), object.end(), names_->begin(), names_->end(), has_name)) {
      auto names = std::make_shared<std::vector<std::string>>();
      for (const auto& entry : object) names->push_back(entry.first);
      names_ = names;
    }
    metrics.names = names_;
    metrics.values.reserve(object.size());
    for (const auto& entry : object) get(entry.second, metrics.values.emplace_back());
  }

  void get(const Json& json, std::shared_ptr<const Detail>& kept) {
    Detail detail;
    get(json, detail);
    for (const ClientDetail& client : detail.clients) {
      require(client.path.predicted.size() == client.path.actual.size(),
              "a path's two lengths differ");
    }
    for (const Curve& curve : detail.curves) {
      require(curve.values.size() == curve_percents.size(), "a curve has the wrong length");
    }
    kept = std::make_shared<Detail>(std::move(detail));
  }

  void get(const Json& json, std::array<float, 2>& point) {
    require(json.is_array() && json.size() == 2, "expected x and y");
    get(json[0], point[0]);
    get(json[1], point[1]);
  }

  template <class Value>
  void get(const Json& json, std::optional<Value>& value) {
    get(json, value.emplace(Value{}));
  }

  template <class Item>
  void get(const Json& json, std::vector<Item>& items) {
    require(json.is_array(), "expected a list");
    items.reserve(json.size());
    for (const Json& item : json) get(item, items.emplace_back());
  }

  const Json* object_ = nullptr;
  // Neighbouring runs share these, so that a large result holds each once.
  std::shared_ptr<const std::string> settings_;
  std::shared_ptr<const std::vector<std::string>> names_;
};

void check_format(const Json& format) {
  require(format.is_number_integer(), "format: expected a whole number");
  require(format == format_version,
          fmt::format("it has format {}, and this version reads format {}; upgrade laglab",
                      format.dump(), format_version));
}

Result read_result(std::istream& stream) {
  Result result;
  JsonReader reader;
  TreeLimits limits;
  std::string section;

  // Each run is taken as soon as it is parsed, so the file is never held as a tree.
  const Json rest = Json::parse(stream, [&](int depth, Json::parse_event_t event, Json& parsed) {
    limits.count(depth, event);
    if (depth == 1 && event == Json::parse_event_t::key) section = parsed.get<std::string>();
    if (depth == 1 && event == Json::parse_event_t::value && section == "format")
      check_format(parsed);
    if (depth != 2 || event != Json::parse_event_t::object_end || section != "runs") return true;
    reader.get(parsed, result.runs.emplace_back());
    limits.forget_values();

    return false;
  });
  require(rest.contains("format") && rest.contains("runs") && rest["runs"] == Json::array(),
          "it lacks a format or a list of runs");
  reader.get(rest, result);
  require(!result.shard || (result.shard->index >= 1 && result.shard->index <= result.shard->count),
          "shard: its index is not between 1 and its count");
  return result;
}

}  // namespace

Result read_result_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (file) file.peek();
  if (!file.is_open() || file.bad()) {
    throw InputError(fmt::format("{}: cannot be read ({}); give a file that --json wrote", path,
                                 std::generic_category().message(errno)));
  }
  try {
    return read_result(file);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw InputError(fmt::format("{}: not whole JSON in UTF-8 ({}); give a file that --json wrote",
                                 path, what.substr(what.find("] ") + 2, 200)));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: not a result that can be read: {}", path, error.what()));
  }
}

bool is_result_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  // A scenario has neither key, so parsing can stop at the first of them.
  struct Found : std::exception {};
  TreeLimits limits;
  try {
    std::ignore = Json::parse(file, [&](int depth, Json::parse_event_t event, Json& parsed) {
      limits.count(depth, event);
      if (depth == 1 && event == Json::parse_event_t::key &&
          (parsed == "format" || parsed == "runs")) {
        throw Found{};
      }
      return true;
    });
  } catch (const std::exception& stop) {
    return dynamic_cast<const Found*>(&stop) != nullptr;
  }
  return false;
}

}  // namespace laglab
