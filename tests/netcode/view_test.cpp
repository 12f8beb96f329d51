#include "netcode/authoritative/view.hpp"

#include <doctest/doctest.h>

#include "core/random.hpp"
#include "netcode/toy_game.hpp"

using namespace laglab;

namespace {

View random_view(const RoomFormat& format, Random& random) {
  View view;
  const auto fill = [&](const Projection& projection, Row row) {
    for (std::size_t field = 0; field < row.size(); ++field) {
      row[field] = random.between(0, 1) * projection.schema().fields()[field].highest();
    }
  };
  fill(format.own, view.start(format));
  for (EntityId id = 1; id < format.entity_count(); ++id) {
    if (random.below(2) == 0) fill(format.seen(id), view.add(format, id));
  }
  return view;
}

}  // namespace

TEST_CASE("a view with entities added and removed and changed decodes to itself") {
  const RoomFormat format(ToyGame().shape, Rate{60}, {});
  ViewCodec codec(format);
  Random random(4);
  for (int trial = 0; trial < 300; ++trial) {
    const View before = random_view(format, random);
    const View now = random_view(format, random);
    const View* baseline = trial % 5 == 0 ? nullptr : &before;
    BitWriter writer;
    codec.write(writer, now, baseline);

    BitReader reader;
    reader.reset(writer.bytes());
    View decoded;
    REQUIRE(codec.read(reader, decoded, baseline));
    CHECK(decoded.hash() == now.hash());
    CHECK(decoded.hash() != before.hash());

    reader.reset(writer.bytes().first(writer.bytes().size() - 1));
    CHECK_FALSE(codec.read(reader, decoded, baseline));
  }
}
