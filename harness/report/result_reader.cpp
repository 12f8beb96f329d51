#include "report/result_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <utility>

#include "metrics/errors.hpp"
#include "metrics/name_pool.hpp"
#include "metrics/result_layout.hpp"
#include "report/json_tree.hpp"

namespace laglab {

namespace {

using namespace result_layout;
using Json = JsonNode;

void require(bool holds, std::string_view otherwise) {
  if (!holds) throw InputError(std::string(otherwise));
}

template <class Kind>
Kind expect(const Json& json, std::string_view otherwise) {
  require(json.is<Kind>(), otherwise);
  return std::get<Kind>(json.value);
}

void expect_object(const Json& json) { expect<Json::Object>(json, "expected an object"); }

class JsonReader {
 public:
  template <class Record>
    requires std::is_class_v<Record>
  void get(const Json& json, Record& record) {
    expect_object(json);
    const Json* outer = std::exchange(object_, &json);
    members(*this, record);
    object_ = outer;
  }

  void operator()(const char* name, auto&& value) {
    if (object_->find(name) == nullptr) throw InputError(fmt::format("{} is missing", name));
    (*this)(name, value, true);
  }

  void operator()(const char* name, auto&& value, bool /*present*/) {
    const Json* found = object_->find(name);
    if (found == nullptr) return;
    try {
      get(*found, value);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", name, error.what()));
    }
  }

 private:
  void get(const Json& json, bool& value) { value = expect<bool>(json, "expected true or false"); }

  template <std::integral Whole>
  void get(const Json& json, Whole& value) {
    const auto whole = expect<std::int64_t>(json, "expected a whole number");
    require(std::in_range<Whole>(whole), "expected a whole number");
    value = static_cast<Whole>(whole);
  }

  template <std::floating_point Real>
  void get(const Json& json, Real& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&json.value)) {
      value = static_cast<Real>(*whole);
    } else {
      value = static_cast<Real>(
          json.is<std::nullptr_t>() ? no_samples : expect<double>(json, "expected a number"));
    }
  }

  void get(const Json& json, Not& flag) {
    get(json, flag.value);
    flag.value = !flag.value;
  }

  void get(const Json& json, NullIs& number) {
    get(json, number.value);
    if (json.is<std::nullptr_t>()) number.value = number.meaning;
  }

  void get(const Json& json, std::string& text) {
    text = json.is<std::nullptr_t>() ? "" : expect<std::string_view>(json, "expected text");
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
    expect_object(json);
    for (const Json& item : json) get(item, params.emplace_back(item.key, "").second);
  }

  void get(const Json& json, std::shared_ptr<const std::string>& settings) {
    expect_object(json);
    std::string text = json.text();
    if (!settings_ || *settings_ != text)
      settings_ = std::make_shared<std::string>(std::move(text));
    settings = settings_;
  }

  void get(const Json& json, MetricValues& metrics) {
    expect_object(json);
    if (!has_last_names(json)) {
      auto names = std::make_shared<std::vector<std::string>>();
      names->reserve(json.size);
      for (const Json& metric : json) names->emplace_back(metric.key);
      names_ = pool_.shared(names);
    }
    metrics.names = names_;
    metrics.values.reserve(json.size);
    for (const Json& metric : json) get(metric, metrics.values.emplace_back());
  }

  bool has_last_names(const Json& metrics) const {
    if (!names_ || names_->size() != metrics.size) return false;
    auto name = names_->begin();
    for (const Json& metric : metrics) {
      if (metric.key != *name++) return false;
    }
    return true;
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
    require(json.is<Json::List>() && json.size == 2, "expected x and y");
    std::size_t axis = 0;
    for (const Json& each : json) get(each, point[axis++]);
  }

  template <class Value>
  void get(const Json& json, std::optional<Value>& value) {
    get(json, value.emplace(Value{}));
  }

  template <class Item>
  void get(const Json& json, std::vector<Item>& items) {
    expect<Json::List>(json, "expected a list");
    items.reserve(json.size);
    for (const Json& item : json) get(item, items.emplace_back());
  }

  const Json* object_ = nullptr;
  // Neighbouring runs share these, so that a large result holds each once.
  std::shared_ptr<const std::string> settings_;
  NamePool::Names names_;
  NamePool pool_;
};

void check_format(const Json& member) {
  if (member.key != "format") return;
  const auto format = expect<std::int64_t>(member, "format: expected a whole number");
  require(format == format_version,
          fmt::format("it has format {}, and this version reads format {}; upgrade laglab", format,
                      format_version));
}

Result read_result(std::istream& stream) {
  Result result;
  JsonReader reader;
  const auto take_run = [&](const Json& run) { reader.get(run, result.runs.emplace_back()); };
  const auto take_rest = [&](const Json& rest) {
    const Json* runs = rest.find("runs");
    require(rest.find("format") != nullptr && runs != nullptr && runs->is<Json::List>(),
            "it lacks a format or a list of runs");
    reader.get(rest, result);
  };
  // Each run is taken as soon as it is parsed, so the file is never held as a tree.
  read_json(stream, {check_format, "runs", take_run, take_rest});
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
  } catch (const BrokenJson& error) {
    throw InputError(fmt::format("{}: not whole JSON in UTF-8 ({}); give a file that --json wrote",
                                 path, error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: not a result that can be read: {}", path, error.what()));
  }
}

bool is_result_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  // A scenario has neither key, so parsing can stop at the first of them.
  struct Found : std::exception {};
  const auto look = [](const Json& member) {
    if (member.key == "format" || member.key == "runs") throw Found{};
  };
  try {
    read_json(file, {look, "runs", look, [](const Json&) {}});
  } catch (const std::exception& stop) {
    return dynamic_cast<const Found*>(&stop) != nullptr;
  }
  return false;
}

}  // namespace laglab
