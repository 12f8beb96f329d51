// The part of a type that one audience is sent: some of its fields, perhaps more coarsely.
#pragma once

#include <vector>

#include "wire/row_codec.hpp"
#include "wire/schema.hpp"

namespace laglab {

enum class Precision : std::uint8_t { exact, coarse };

class Projection {
 public:
  /// Leaves out the fields that have any of `hidden_flags`.
  Projection(const Schema& full, unsigned hidden_flags, Precision precision);

  /// Describes the projected rows.
  const Schema& schema() const { return schema_; }
  const RowCodec& codec() const { return codec_; }
  std::size_t width() const { return sources_.size(); }

  void project(ConstRow full, Row projected) const;
  /// Writes the projected fields back, and leaves the rest of `full` alone.
  void expand(ConstRow projected, Row full) const;

 private:
  struct Source {
    std::uint32_t index;
    std::uint32_t shift;
    std::uint32_t half_step;
    /// An angle that rounds up to a whole turn is 0.
    std::int32_t mask;
  };

  static std::vector<Source> choose(const Schema& full, unsigned hidden_flags, Precision precision);
  static Schema describe(const Schema& full, const std::vector<Source>& sources);

  std::vector<Source> sources_;
  Schema schema_;
  RowCodec codec_;
};

}  // namespace laglab
