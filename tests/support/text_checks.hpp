// Checks on messages and other text.
#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "metrics/errors.hpp"

namespace laglab {

/// `CHECK(text == Holding("word"))` shows both texts when it fails.
struct Holding {
  explicit Holding(std::string text) : part(std::move(text)) {}
  friend bool operator==(const std::string& text, const Holding& holding) {
    return text.find(holding.part) != std::string::npos;
  }
  friend std::ostream& operator<<(std::ostream& out, const Holding& holding) {
    return out << ("text holding: " + holding.part);
  }

  std::string part;
};

/// The message of the InputError that `action` throws, or "accepted".
template <class Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace laglab
