#include "scenario/shape.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenario/values.hpp"

namespace laglab::shape {

Shape text() { return R"({"type":["string","number"]})"; }

Shape words(const std::vector<std::string>& names) {
  // YAML 1.1 tools read a bare `off` as false.
  const bool has_off = std::find(names.begin(), names.end(), "off") != names.end();
  return fmt::format(R"({{"enum":["{}"{}]}})", join(names, R"(",")"), has_off ? ",false" : "");
}

Shape whole(int low, int high) {
  return fmt::format(R"({{"type":"integer","minimum":{},"maximum":{}}})", low, high);
}

Shape number(double low, double high) {
  return fmt::format(R"({{"type":"number","minimum":{},"maximum":{}}})", low, high);
}

Shape number_with(const std::vector<std::string>& suffixes) {
  return fmt::format(R"({{"type":"string","pattern":"^([-+]?[0-9.]+(e[-+]?[0-9]+)? ?({})|0)$"}})",
                     join(suffixes, "|"));
}

Shape quantity(Unit unit) { return any_of({number_with(unit_spellings(unit)), R"({"const":0})"}); }

Shape any_of(const std::vector<Shape>& shapes) {
  return fmt::format(R"({{"anyOf":[{}]}})", join(shapes, ","));
}

Shape list_of(const Shape& item) {
  return any_of({fmt::format(R"({{"type":"array","items":{}}})", item), item});
}

Shape block(std::string_view name) { return fmt::format(R"({{"$ref":"#/definitions/{}"}})", name); }

}  // namespace laglab::shape
