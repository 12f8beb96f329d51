#include "wire/schema.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "core/hash.hpp"

namespace laglab {

namespace {

void require_encodable(const std::string& type, const Field& field) {
  const auto refuse = [&](std::string_view reason) {
    throw std::invalid_argument(fmt::format("field {}.{}: {}", type, field.name, reason));
  };
  if (field.bits < 1 || field.bits > 32) refuse("bits must be 1 to 32");
  if (field.change_bits < 0 || field.change_bits > field.bits) refuse("change_bits is past bits");
  if (field.coarse_bits < 0 || field.coarse_bits >= field.bits) refuse("coarse_bits leaves no bit");
  if (!(field.scale > 0)) refuse("scale must be above 0");
}

}  // namespace

Word Field::lowest() const {
  return has(flag::is_signed) || bits == 32 ? static_cast<Word>(-(std::int64_t{1} << (bits - 1)))
                                            : 0;
}

Word Field::highest() const { return static_cast<Word>(lowest() + (std::int64_t{1} << bits) - 1); }

Schema::Schema(std::string name, std::vector<Field> fields)
    : name_(std::move(name)), fields_(std::move(fields)) {
  if (fields_.size() > max_fields) {
    throw std::invalid_argument(fmt::format("type {} has more than {} fields", name_, max_fields));
  }
  std::size_t axes = 0;
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    const Field& field = fields_[index];
    require_encodable(name_, field);
    if (find(field.name) != index) {
      throw std::invalid_argument(fmt::format("field {}.{} is named twice", name_, field.name));
    }
    if (field.has(flag::life)) life_ = index;
    if (field.has(flag::position) && axes < axis_.size()) {
      axis_[axes] = index;
      axis_scale_[axes++] = field.scale;
    }
  }
}

int Schema::total_bits() const {
  int total = 0;
  for (const Field& field : fields_) total += field.bits;
  return total;
}

std::optional<std::size_t> Schema::find(std::string_view field_name) const {
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    if (fields_[index].name == field_name) return index;
  }
  return std::nullopt;
}

std::vector<std::size_t> Schema::with(unsigned flags) const {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    if (fields_[index].has(flags)) found.push_back(index);
  }
  return found;
}

std::optional<std::size_t> Schema::first_difference(ConstRow a, ConstRow b, unsigned flags) const {
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    if (a[index] != b[index] && fields_[index].has(flags)) return index;
  }
  return std::nullopt;
}

std::string Schema::print(std::size_t field, Word value) const {
  const double scale = fields_[field].scale;
  return scale == 1 ? fmt::format("{}", value) : fmt::format("{:.4f}", value * scale);
}

std::uint64_t Schema::hash() const {
  std::uint64_t hash = hash_text(name_);
  for (const Field& field : fields_) {
    const std::array<Word, 4> shape{field.bits, static_cast<Word>(field.flags), field.change_bits,
                                    field.coarse_bits};
    hash = hash_words(shape, hash_text(field.name, hash));
  }
  return hash;
}

}  // namespace laglab
