// Replays written and read a block at a time, so that memory does not grow with their length.
#pragma once

#include <fstream>
#include <functional>

#include "determinism/replay_format.hpp"

namespace laglab {

class ReplayWriter {
 public:
  using Sink = std::function<void(std::string_view)>;

  ReplayWriter(const ReplayHeader& header, Sink sink);

  /// The start, and then each tick in order.
  void add(const TickRecord& record);
  /// Without it the file reads as cut short.
  void finish();

 private:
  void put(std::uint64_t number, std::size_t bytes) const;
  void end_block();

  Sink sink_;
  std::uint64_t hash_ = replay_version;
  BitWriter block_;
  TickRecord last_;
};

/// Every failure is an InputError that names the file and the cause, or an IoError.
class ReplayReader {
 public:
  explicit ReplayReader(std::string path);

  const std::string& path() const { return path_; }
  const ReplayHeader& header() const { return header_; }

  /// The start, then each tick, and then null.
  const TickRecord* next();
  /// What `next` last gave.
  const TickRecord& record() const { return record_; }

 private:
  [[noreturn]] void refuse_damage(std::string_view cause) const;
  ReplayHeader open();
  /// Says how many bytes there were.
  std::size_t read_some(void* to, std::size_t bytes);
  void read_all(void* to, std::size_t bytes);
  /// False for the empty block that ends the file.
  bool read_block();

  std::string path_;
  std::ifstream file_;
  std::uint64_t offset_ = 0;
  std::uint64_t block_offset_ = 0;
  std::uint64_t hash_ = replay_version;
  std::vector<std::uint8_t> bytes_;
  BitReader block_;
  bool is_in_block_ = false;
  bool has_ended_ = false;
  ReplayHeader header_;
  TickRecord record_;
};

}  // namespace laglab
