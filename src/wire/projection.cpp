#include "wire/projection.hpp"

#include <algorithm>

namespace laglab {

Projection::Projection(const Schema& full, unsigned hidden_flags, Precision precision)
    : sources_(choose(full, hidden_flags, precision)),
      schema_(describe(full, sources_)),
      codec_(schema_) {}

std::vector<Projection::Source> Projection::choose(const Schema& full, unsigned hidden_flags,
                                                   Precision precision) {
  std::vector<Source> sources;
  for (std::uint32_t index = 0; index < full.size(); ++index) {
    const Field& field = full.fields()[index];
    if (field.has(hidden_flags)) continue;
    const unsigned shift = precision == Precision::coarse ? field.coarse_bits : 0;
    const auto mask = field.has(flag::angle) ? static_cast<Word>(low_bits(field.bits - shift)) : -1;
    sources.push_back({index, shift, (1U << shift) / 2, mask});
  }
  return sources;
}

Schema Projection::describe(const Schema& full, const std::vector<Source>& sources) {
  std::vector<Field> fields;
  for (const Source& source : sources) {
    Field field = full.fields()[source.index];
    const auto shift = static_cast<int>(source.shift);
    // Rounding up can carry the highest value into one more bit.
    const int carry = shift > 0 && !field.has(flag::angle) ? 1 : 0;
    if (field.bits == 32 && !field.has(flag::angle)) field.flags |= flag::is_signed;
    field.bits += carry - shift;
    field.scale *= static_cast<double>(1U << shift);
    if (field.change_bits > 0) field.change_bits = std::max(1, field.change_bits - shift);
    field.coarse_bits = 0;
    fields.push_back(std::move(field));
  }
  return {full.name(), std::move(fields)};
}

void Projection::project(ConstRow full, Row projected) const {
  Word* out = projected.data();
  for (const Source& source : sources_) {
    const std::int64_t rounded =
        (std::int64_t{full[source.index]} + source.half_step) >> source.shift;
    *out++ = static_cast<Word>(rounded) & source.mask;
  }
}

void Projection::expand(ConstRow projected, Row full) const {
  const Word* in = projected.data();
  for (const Source& source : sources_) full[source.index] = *in++ << source.shift;
}

}  // namespace laglab
