#include "determinism/replay_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "core/hash.hpp"
#include "metrics/errors.hpp"
#include "sim/interrupt.hpp"

namespace laglab {

namespace {

/// A block ends once it is this long, so that its 12 bytes of framing are next to nothing.
constexpr std::size_t usual_block_bytes = 1 << 15;

}  // namespace

ReplayWriter::ReplayWriter(const ReplayHeader& header, Sink sink)
    : sink_(std::move(sink)), last_(header.schema) {
  write_header(block_, header);
  sink_(replay_magic);
  put(replay_version, 4);
  end_block();
}

void ReplayWriter::add(const TickRecord& record) {
  const bool is_full = block_.bytes().size() >= usual_block_bytes;
  if (block_.bit_count() > 0) block_.write_flag(!is_full);
  if (is_full) end_block();
  write_record(block_, record, last_);
}

void ReplayWriter::finish() {
  block_.write_flag(false);
  end_block();
  end_block();
}

void ReplayWriter::put(std::uint64_t number, std::size_t bytes) const {
  sink_({reinterpret_cast<const char*>(&number), bytes});
}

void ReplayWriter::end_block() {
  const Bytes bytes = block_.bytes();
  hash_ = hash_bytes(bytes, hash_);
  put(bytes.size(), 4);
  sink_({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  put(hash_, 8);
  block_.clear();
}

ReplayReader::ReplayReader(std::string path)
    : path_(std::move(path)), header_(open()), record_(header_.schema) {}

const TickRecord* ReplayReader::next() {
  if (interrupt_requested) throw Interrupted();
  if (has_ended_) return nullptr;
  if (!is_in_block_ && !read_block()) {
    if (record_.tick < start_tick) refuse_damage("it has no start state");
    if (char extra = 0; read_some(&extra, 1) > 0) refuse_damage("more follows the last block");
    has_ended_ = true;
    return nullptr;
  }
  read_record(block_, record_);
  is_in_block_ = block_.read_flag();
  if (!block_.ok()) refuse_damage(fmt::format("tick {} cannot be read", record_.tick));
  return &record_;
}

void ReplayReader::refuse_damage(std::string_view cause) const {
  throw InputError(
      fmt::format("'{}' is damaged in the block at byte {}: {}; copy or record it again", path_,
                  block_offset_, cause));
}

ReplayHeader ReplayReader::open() {
  if (std::error_code error; std::filesystem::is_directory(path_, error)) {
    throw InputError(fmt::format("cannot read '{}': {}", path_, std::strerror(EISDIR)));
  }
  file_.open(path_, std::ios::binary);
  if (!file_) throw InputError(fmt::format("cannot read '{}': {}", path_, std::strerror(errno)));
  std::string magic(replay_magic.size(), '\0');
  magic.resize(read_some(magic.data(), magic.size()));
  if (magic.empty() || !replay_magic.starts_with(magic)) {
    const bool was_converted = magic.find("laglab replay") == 1;
    throw InputError(fmt::format(
        was_converted
            ? fmt::runtime("'{}' is damaged: it was copied as text; copy it as binary")
            : fmt::runtime("'{}' is not a replay; 'laglab run FILE --record PATH' makes one"),
        path_));
  }
  std::uint32_t version = 0;
  read_all(&version, sizeof version);
  if (version == 0) refuse_damage("it has no version");
  if (version > replay_version) {
    throw InputError(fmt::format(
        "'{}' is a replay of format {}, and this laglab reads up to {}; use a newer laglab", path_,
        version, replay_version));
  }
  read_block();
  try {
    return read_header(block_);
  } catch (const InputError& error) {
    refuse_damage(error.what());
  }
}

std::size_t ReplayReader::read_some(void* to, std::size_t bytes) {
  file_.read(static_cast<char*>(to), static_cast<std::streamsize>(bytes));
  if (file_.bad()) throw IoError(fmt::format("cannot read '{}': {}", path_, std::strerror(errno)));
  offset_ += file_.gcount();
  return file_.gcount();
}

void ReplayReader::read_all(void* to, std::size_t bytes) {
  if (read_some(to, bytes) == bytes) return;
  throw InputError(
      fmt::format("'{}' is cut short after {} bytes; copy or record it again", path_, offset_));
}

bool ReplayReader::read_block() {
  block_offset_ = offset_;
  std::uint32_t size = 0;
  read_all(&size, sizeof size);
  if (size > most_block_bytes) refuse_damage("its size is past the limit");
  bytes_.resize(size);
  read_all(bytes_.data(), size);
  std::uint64_t stored = 0;
  read_all(&stored, sizeof stored);
  hash_ = hash_bytes(bytes_, hash_);
  if (stored != hash_) refuse_damage("its hash does not match");
  block_.reset(bytes_);
  return size > 0;
}

}  // namespace laglab
