// The stated limits on a scenario's size. Those on single values stand in the table of keys.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/time.hpp"

namespace laglab::limits {

/// Room for every client and event spelled out, yet parsed in about a second.
inline constexpr std::size_t file_bytes = 1 << 20;
/// A scenario needs 6 levels; the rest is for merges.
inline constexpr int nesting = 32;
/// Values that aliases may add to a file: 60 for each of the most clients.
inline constexpr std::size_t aliased_values = 250'000;

inline constexpr int clients = 4096;
/// The state is then 280 kB, and each peer or client keeps dozens of them.
inline constexpr int units = 10'000;
/// Each event and gate holds a list of clients, so these bound that memory at 16 MB each.
inline constexpr std::size_t events = 1000;
inline constexpr std::size_t gates = 1000;
/// Summed over the clients, since each holds its own copy.
inline constexpr std::size_t steps = 1'000'000;
/// Names have to fit in tables.
inline constexpr std::size_t name_bytes = 200;

/// Nanoseconds stay exact in a double for 104 days.
inline constexpr Time duration = 24h * 30;

/// Beyond any path on Earth, queues included.
inline constexpr Time latency = 60s;
inline constexpr Time round_trip = 2 * latency;
/// Bytes a second.
inline constexpr double rate = 1e11;
inline constexpr int queue_packets = 1'000'000;
inline constexpr double burst_packets = 1e6;

/// An hour of a 25 Mbit/s link or ten days of pings, yet read in about a second.
inline constexpr std::size_t trace_bytes = 64 << 20;
/// Gaps in the numbering count too, so a small file could otherwise ask for any number.
inline constexpr std::int64_t pings = 4'000'000;
inline constexpr Time ping_interval = 1h;

}  // namespace laglab::limits
