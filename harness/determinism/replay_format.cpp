#include "determinism/replay_format.hpp"

#include <fmt/core.h>

#include <utility>

#include "metrics/errors.hpp"
#include "netcode/peer/peer_tick.hpp"

namespace laglab {

namespace {

constexpr std::size_t most_text_bytes = 1 << 16;
constexpr std::size_t most_tables = 256;
/// The order of the code for a word's change: one of up to 31 either way takes 7 bits.
constexpr unsigned change_order = 6;

std::size_t bounded(std::size_t count, std::size_t most, std::string_view what) {
  if (count <= most) return count;
  throw InputError(fmt::format("a replay holds at most {} {}, not {}", most, what, count));
}

void check_size(const GameSchema& schema) {
  if (schema.tables.empty()) throw InputError("the game has no table of players");
  bounded(state_words(schema), most_replay_words, "words of state");
  bounded(schema.slots() * frame_width(schema), most_replay_words, "words of input");
}

void write_text(BitWriter& bits, std::string_view text) {
  bits.write(bounded(text.size(), most_text_bytes, "bytes in a text"), 32);
  for (const char byte : text) bits.write(static_cast<std::uint8_t>(byte), 8);
}

std::string read_text(BitReader& bits) {
  std::string text(bounded(bits.read(32), most_text_bytes, "bytes in a text"), '\0');
  for (char& byte : text) byte = static_cast<char>(bits.read(8));
  if (!bits.ok()) throw InputError("the header ends too soon");
  return text;
}

void write_type(BitWriter& bits, const Schema& type) {
  write_text(bits, type.name());
  bits.write(type.size(), 8);
  for (const Field& field : type.fields()) {
    write_text(bits, field.name);
    bits.write(field.bits, 8);
    bits.write(field.has(flag::is_signed) ? 1 : 0, 8);
    bits.write(std::bit_cast<std::uint64_t>(field.scale), 64);
  }
}

Schema read_type(BitReader& bits) try {
  std::string name = read_text(bits);
  std::vector<Field> fields(bounded(bits.read(8), max_fields, "fields in a type"));
  for (Field& field : fields) {
    field.name = read_text(bits);
    field.bits = static_cast<int>(bits.read(8));
    field.flags = bits.read(8) != 0 ? flag::is_signed : 0;
    field.scale = std::bit_cast<double>(bits.read_wide(64));
  }
  return {std::move(name), std::move(fields)};
} catch (const std::invalid_argument& error) {
  throw InputError(error.what());
}

/// Each word that differs from `base`, which then takes its value.
void write_changes(BitWriter& bits, ConstRow row, Row base) {
  std::uint32_t gap = 1;
  for (std::size_t word = 0; word < row.size(); ++word, ++gap) {
    if (row[word] == base[word]) continue;
    bits.write_number(std::exchange(gap, 0), 0);
    bits.write_signed(static_cast<Word>(std::int64_t{row[word]} - base[word]), change_order);
    base[word] = row[word];
  }
  bits.write_number(0, 0);
}

void read_changes(BitReader& bits, Row row) {
  std::size_t end = 0;
  while (const std::uint32_t gap = bits.read_number(0)) {
    end += gap;
    if (end > row.size()) return bits.fail();
    row[end - 1] = static_cast<Word>(std::int64_t{row[end - 1]} + bits.read_signed(change_order));
  }
}

}  // namespace

void write_header(BitWriter& bits, const ReplayHeader& header) {
  check_size(header.schema);
  write_text(bits, header.origin);
  write_text(bits, header.setup);
  bits.write(header.level_hash, 64);
  write_type(bits, header.schema.input);
  bits.write(bounded(header.schema.tables.size(), most_tables, "tables"), 32);
  for (const Table& table : header.schema.tables) {
    write_type(bits, table.schema);
    bits.write(table.capacity, 32);
  }
}

ReplayHeader read_header(BitReader& bits) {
  std::string origin = read_text(bits);
  std::string setup = read_text(bits);
  const std::uint64_t level_hash = bits.read_wide(64);
  GameSchema schema{read_type(bits), {}};
  for (std::size_t left = bounded(bits.read(32), most_tables, "tables"); left > 0; --left) {
    Schema type = read_type(bits);
    const std::size_t capacity = bounded(bits.read(32), most_replay_words, "rows in a table");
    schema.tables.push_back({std::move(type), static_cast<int>(capacity)});
  }
  if (!bits.ok()) throw InputError("the header ends too soon");
  check_size(schema);
  return {std::move(origin), std::move(setup), level_hash, std::move(schema)};
}

void write_record(BitWriter& bits, const TickRecord& record, TickRecord& last) {
  write_changes(bits, record.inputs, last.inputs);
  bits.write(record.checksum, 32);
  if (!record.is_small()) {
    bits.write(record.sum, 32);
    bits.write(record.weighted_sum, 32);
    write_changes(bits, record.marks, last.marks);
  }
  if (record.has_state()) write_changes(bits, record.state, last.state);
}

void read_record(BitReader& bits, TickRecord& record) {
  ++record.tick;
  read_changes(bits, record.inputs);
  record.checksum = static_cast<std::uint32_t>(bits.read(32));
  if (!record.is_small()) {
    record.sum = static_cast<std::uint32_t>(bits.read(32));
    record.weighted_sum = static_cast<std::uint32_t>(bits.read(32));
    read_changes(bits, record.marks);
  }
  if (record.has_state()) read_changes(bits, record.state);
}

}  // namespace laglab
