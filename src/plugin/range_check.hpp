// Catches a plug-in that leaves a value in a field which cannot hold it.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "game/world.hpp"

namespace laglab {

/// A plug-in has broken its contract, so the run cannot go on.
class PluginFault : public std::runtime_error {
 public:
  PluginFault(std::string kind, std::string where, const std::string& message)
      : std::runtime_error(message), name(std::move(kind)), field(std::move(where)) {}

  /// As in a divergence.
  std::string name;
  std::string field;
};

/// The wire would silently cut such a value short, and the fault would look like the netcode's.
class RangeCheck {
 public:
  /// For one row of `type`, or for the words of a world. The argument must outlive the check.
  explicit RangeCheck(const Schema& type);
  explicit RangeCheck(const GameSchema& game);

  /// Throws PluginFault, which blames the function called `culprit`.
  void require(ConstRow words, const char* culprit) const {
    if (strays(words) != 0) refuse(words, culprit);
  }

 private:
  struct Origin {
    /// Like "car[2]".
    std::string row;
    /// Null for the word that says whether the entity exists.
    const Field* field;
  };

  void add_row(const Schema& type);
  Origin origin_of(std::size_t word) const;
  /// Not 0 if any word is out of range.
  std::uint32_t strays(ConstRow words) const;
  [[noreturn]] void refuse(ConstRow words, const char* culprit) const;

  std::vector<Word> lowest_;
  std::vector<Word> highest_;
  /// One of the two.
  const Schema* type_ = nullptr;
  const GameSchema* game_ = nullptr;
};

}  // namespace laglab
