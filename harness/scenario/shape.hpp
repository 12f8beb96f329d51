// What a value may look like, as pieces of JSON Schema. They cover the usual spellings and the
// ranges of bare numbers; the loader has the last word.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "metrics/units.hpp"

namespace laglab::shape {

/// JSON text.
using Shape = std::string;

Shape text();
Shape words(const std::vector<std::string>& names);
Shape whole(int low, int high);
Shape number(double low, double high);
/// Text with a number and one of `suffixes`.
Shape number_with(const std::vector<std::string>& suffixes);
/// With its unit, or 0.
Shape quantity(Unit unit);
Shape any_of(const std::vector<Shape>& shapes);
/// A list, or its only item.
Shape list_of(const Shape& item);
/// The keys of a block, by the name that the schema defines it under.
Shape block(std::string_view name);

}  // namespace laglab::shape
