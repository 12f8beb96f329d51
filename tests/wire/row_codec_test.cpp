#include "wire/row_codec.hpp"

#include <doctest/doctest.h>

#include <stdexcept>

#include "core/random.hpp"
#include "wire/projection.hpp"

using namespace laglab;

namespace {

Schema random_schema(Random& random) {
  std::vector<Field> fields(1 + random.below(max_fields));
  for (std::size_t index = 0; index < fields.size(); ++index) {
    Field& field = fields[index];
    field.name = std::to_string(index);
    field.bits = random.between(1, 32);
    field.flags = std::array{0U, flag::is_signed, flag::angle}[random.below(3)];
    field.change_bits = random.below(2) == 0 ? 0 : random.between(1, field.bits);
  }
  return {"thing", fields};
}

std::vector<Word> random_row(const Schema& schema, Random& random) {
  std::vector<Word> row;
  for (const Field& field : schema.fields()) {
    row.push_back(random.between(field.lowest(), field.highest()));
  }
  return row;
}

std::size_t delta_bits(const Schema& schema, const std::vector<Word>& row,
                       const std::vector<Word>& base, const std::vector<Word>& before = {}) {
  BitWriter writer;
  RowCodec(schema).write_delta(writer, row, base, before);
  return writer.bit_count();
}

}  // namespace

TEST_CASE("rows of any schema survive whole and as deltas") {
  Random random(7);
  for (int trial = 0; trial < 500; ++trial) {
    const Schema schema = random_schema(random);
    const RowCodec codec(schema);
    const std::vector<Word> before = random_row(schema, random);
    const std::vector<Word> base = random_row(schema, random);
    std::vector<Word> row = random_row(schema, random);
    for (std::size_t field = 0; field < row.size(); ++field) {
      if (random.below(2) == 0) row[field] = base[field];
    }
    BitWriter writer;
    codec.write_whole(writer, row);
    CHECK(writer.bit_count() == schema.total_bits());
    codec.write_delta(writer, row, base);
    codec.write_delta(writer, row, base, before);

    BitReader reader;
    reader.reset(writer.bytes());
    std::vector<std::vector<Word>> read(3, std::vector<Word>(row.size()));
    codec.read_whole(reader, read[0]);
    codec.read_delta(reader, read[1], base);
    codec.read_delta(reader, read[2], base, before);
    REQUIRE(reader.ok());
    REQUIRE(read == std::vector(3, row));
  }
}

TEST_CASE("a delta costs what changed") {
  const Schema schema("thing", {{.name = "yaw", .bits = 16, .flags = flag::angle, .change_bits = 3},
                                {.name = "score", .bits = 16},
                                {.name = "deaths", .bits = 16}});
  CHECK(delta_bits(schema, {5, 1, 1}, {5, 1, 1}) == 1);
  CHECK(delta_bits(schema, {1, 1, 1}, {65'535, 1, 1}) == 3 + 4);
  CHECK(delta_bits(schema, {1000, 1, 1}, {500, 1, 1}, {0, 1, 1}) == 3 + 4);
  CHECK(delta_bits(schema, {1000, 1, 1}, {500, 1, 1}) > 3 + 10);
}

TEST_CASE("a projection hides fields and rounds to the nearest coarse step") {
  const Schema full("body", {{"x", 12, flag::is_signed | flag::position, 0.01, 6, 3},
                             {"ammo", 8, flag::owner_only},
                             {"yaw", 16, flag::angle, 1, 8, 8}});
  const Projection seen(full, flag::owner_only, Precision::coarse);
  REQUIRE(seen.width() == 2);
  std::vector<Word> row(2);
  seen.project(std::vector<Word>{-13, 9, 65'500}, row);
  CHECK(row == std::vector<Word>{-2, 0});
  CHECK(seen.schema().position(row).x == doctest::Approx(-0.16));

  seen.project(std::vector<Word>{2047, 9, 0}, row);
  CHECK(row[0] == 256);
  CHECK(seen.schema().fields()[0].highest() >= 256);
}

TEST_CASE("a schema that cannot be encoded is refused by name") {
  CHECK_THROWS_WITH_AS(Schema("body", {{"x", 33}}), "field body.x: bits must be 1 to 32",
                       std::invalid_argument);
  CHECK_THROWS_WITH_AS(Schema("body", {{"x", 3}, {"x", 3}}), "field body.x is named twice",
                       std::invalid_argument);
}
