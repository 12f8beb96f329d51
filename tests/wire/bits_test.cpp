#include "wire/bits.hpp"

#include <doctest/doctest.h>

#include "core/random.hpp"
#include "wire/checksum.hpp"

using namespace laglab;

TEST_CASE("bits are packed least significant first") {
  BitWriter writer;
  writer.write(0b101, 3);
  writer.write_number(5, 1);  // 5 + 2 is 111: one zero, the marker, then 11
  writer.write(0x1ff, 9);
  CHECK(std::vector<std::uint8_t>(writer.bytes().begin(), writer.bytes().end()) ==
        std::vector<std::uint8_t>{0b1'1110'101, 0xff});
}

TEST_CASE("any mix of widths and orders reads back") {
  struct Item {
    std::uint64_t fixed;
    unsigned width;
    std::uint32_t number;
    unsigned order;
  };
  Random random(1);
  std::vector<Item> items{{~std::uint64_t{0}, 64, UINT32_MAX, 0}, {0, 1, UINT32_MAX, 31}};
  for (int count = 0; count < 2000; ++count) {
    const unsigned width = 1 + random.below(64);
    const std::uint64_t fixed = random.next() >> (64 - width);
    const unsigned shift = 32 + random.below(32);
    const auto number = static_cast<std::uint32_t>(random.next() >> shift);
    items.push_back({fixed, width, number, random.below(32)});
  }
  BitWriter inner;
  for (const Item& item : items) {
    inner.write(item.fixed, item.width);
    inner.write_number(item.number, item.order);
  }
  BitWriter writer;
  writer.write_flag(true);
  writer.append(inner);

  BitReader reader;
  reader.reset(writer.bytes());
  CHECK(reader.read_flag());
  for (const Item& item : items) {
    REQUIRE(reader.read_wide(item.width) == item.fixed);
    REQUIRE(reader.read_number(item.order) == item.number);
  }
  CHECK(reader.ok());
}

TEST_CASE("bits that are dropped leave no trace") {
  for (unsigned kept = 0; kept < 140; ++kept) {
    for (const unsigned dropped : {0, 1, 63, 64, 130}) {
      BitWriter plain;
      BitWriter cut;
      for (unsigned bit = 0; bit < kept; ++bit) plain.write_flag(bit % 3 == 0);
      cut.append(plain);
      for (unsigned bit = 0; bit < dropped; ++bit) cut.write_flag(true);
      cut.drop(dropped);
      for (BitWriter* writer : {&plain, &cut}) writer->write(2, 64);
      REQUIRE(std::ranges::equal(plain.bytes(), cut.bytes()));
    }
  }
}

TEST_CASE("reading past the end or a malformed number fails for good") {
  const std::vector<std::uint8_t> zeros(16);
  BitReader reader;
  reader.reset(Bytes(zeros).first(1));
  reader.read(8);
  CHECK(reader.ok());
  reader.read(1);
  CHECK_FALSE(reader.ok());

  reader.reset(zeros);
  reader.read_number(0);
  CHECK_FALSE(reader.ok());
}

TEST_CASE("a wire counter unwraps to the nearest whole value") {
  CHECK(unwrap(2, 16, 65'530) == 65'538);
  CHECK(unwrap(65'530, 16, 65'538) == 65'530);
  CHECK(unwrap(7, 16, 7 + 10 * 65'536 + 32'000) == 7 + 10 * 65'536);
}

TEST_CASE("the checksum catches every flipped bit and any other salt") {
  BitWriter writer;
  writer.write(0x123456789abcdef, 61);
  const Bytes sealed = seal(writer, 42);
  BitReader reader;
  CHECK_FALSE(unseal(sealed, 43, reader));
  CHECK_FALSE(unseal(sealed.first(3), 42, reader));
  for (std::size_t bit = 0; bit < sealed.size() * 8; ++bit) {
    std::vector<std::uint8_t> damaged(sealed.begin(), sealed.end());
    damaged[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
    CHECK_FALSE(unseal(damaged, 42, reader));
  }
  REQUIRE(unseal(sealed, 42, reader));
  CHECK(reader.read_wide(61) == 0x123456789abcdef);
}
