// The growing ring queue.
#include "core/fifo.hpp"

#include <doctest/doctest.h>

TEST_CASE("a fifo keeps its order while it wraps and grows") {
  laglab::Fifo<int> fifo;
  int pushed = 0;
  for (int popped = 0; popped < 100; ++popped) {
    fifo.push_back(pushed++);
    fifo.push_back(pushed++);
    CHECK(fifo.front() == popped);
    CHECK(fifo.back() == pushed - 1);
    fifo.pop_front();
  }
  CHECK(fifo.size() == 100);
}
