#include "metrics/units.hpp"

#include <cmath>

#include "metrics/metric_values.hpp"
#include "metrics/suggest.hpp"
#include "support/text_checks.hpp"

using namespace laglab;

namespace {

std::string refusal(const std::string& text, Unit unit) {
  return refusal_of([&] { parse_quantity(text, unit); });
}

}  // namespace

TEST_CASE("a quantity is the same double in every spelling") {
  for (const char* text : {"50ms", "50 ms", " 50MS ", "0.05s", ".05s", "+50ms", "5e1ms", "50000us",
                           "50000\u00b5s", "50000\u03bcs", "50\u00a0ms"}) {
    CAPTURE(text);
    CHECK(parse_quantity(text, Unit::seconds) == 0.05);
  }
  CHECK(parse_quantity("0.7%", Unit::share) == 0.007);
  CHECK(parse_quantity("-0.5%", Unit::share) == -0.005);
  CHECK(parse_quantity("10min", Unit::seconds) == 600);
  CHECK(parse_quantity("1.5h", Unit::seconds) == 5400);
  CHECK(parse_quantity("1d", Unit::seconds) == 86400);
  CHECK(parse_quantity("1cm", Unit::metres) == 0.01);
  CHECK(parse_quantity("4kB/s", Unit::bytes_a_second) == 4000);
  CHECK(parse_quantity("256kbit/s", Unit::bytes_a_second) == 32000);
  CHECK(parse_quantity("2KiB", Unit::bytes) == 2048);
  CHECK(parse_quantity("60Hz", Unit::hertz) == 60);
  CHECK(parse_quantity("010", Unit::number) == 10);
}

TEST_CASE("a bare number needs a unit unless it is 0 or a rate") {
  CHECK(refusal("50", Unit::seconds) == Holding("50ms or 50s"));
  CHECK(refusal("5", Unit::share) == Holding("5%"));
  CHECK(refusal("0.05", Unit::share) == Holding("0.05% or 5%"));
  CHECK(parse_quantity("0", Unit::seconds) == 0);
  CHECK_FALSE(std::signbit(parse_quantity("-0", Unit::metres)));
  CHECK(parse_quantity("60", Unit::hertz) == 60);
}

TEST_CASE("spellings that could be bits or bytes are refused with both readings") {
  CHECK(refusal("256kbps", Unit::bytes_a_second) == Holding("256kbit/s for bits or 256kB/s"));
  CHECK(refusal("2 Mbps", Unit::bytes_a_second) == Holding("2Mbit/s for bits or 2MB/s"));
  CHECK(refusal("4kb/s", Unit::bytes_a_second) == Holding("bits or bytes"));
  CHECK(refusal("4kb", Unit::bytes) == Holding("write 4kB"));
}

TEST_CASE("what is not a finite decimal number with the right unit is refused") {
  for (const char* text : {"", "ms", "nan", "inf", "-inf", ".nan", "nans", "0x10", "0x10s", "5m",
                           "5%", "1.2.3s", "--5s", "+-5s", "5ms 6ms"}) {
    CAPTURE(text);
    CHECK(refusal(text, Unit::seconds) == Holding("is not a time"));
  }
  CHECK(refusal("1e999s", Unit::seconds) == Holding("out of range"));
  CHECK(refusal("1e308d", Unit::seconds) == Holding("out of range"));
  CHECK(refusal("1e99999999999s", Unit::seconds) == Holding("out of range"));
  CHECK(refusal("0,5%", Unit::share) == Holding("decimal comma as a point (0.5%)"));
}

TEST_CASE("tables show about three digits") {
  CHECK(format_quantity(2110.5, Unit::bytes_a_second) == "2.11 kB/s");
  CHECK(format_quantity(0.05, Unit::seconds) == "50.0 ms");
  CHECK(format_quantity(0.99997, Unit::seconds) == "1.00 s");
  CHECK(format_quantity(0.008, Unit::share) == "0.80%");
  CHECK(format_quantity(1e-7, Unit::metres) == "0.0001 mm");
  CHECK(format_quantity(12345, Unit::number) == "12345");
  CHECK(format_quantity(-0.0, Unit::metres) == "0");
  CHECK(format_quantity(no_samples, Unit::seconds) == "-");
}

TEST_CASE("a spelled quantity reads back exactly") {
  CHECK(spell_quantity(0.05, Unit::seconds) == "50ms");
  CHECK(spell_quantity(60, Unit::seconds) == "60s");
  CHECK(spell_quantity(150, Unit::seconds) == "150s");
  CHECK(spell_quantity(5400, Unit::seconds) == "90min");
  CHECK(spell_quantity(3600, Unit::seconds) == "1h");
  CHECK(spell_quantity(2592000, Unit::seconds) == "30d");
  CHECK(spell_quantity(0.07, Unit::share) == "7%");
  for (const Unit unit : {Unit::number, Unit::metres, Unit::seconds, Unit::bytes,
                          Unit::bytes_a_second, Unit::share, Unit::hertz}) {
    double value = 1e-12;
    for (int i = 0; i < 500; ++i, value *= -1.1234567) {
      CHECK(parse_quantity(spell_quantity(value, unit), unit) == value);
    }
  }
}

TEST_CASE("a near name is suggested and a far one is not") {
  const std::vector<std::string> known{"latency", "loss", "up", "tick_rate"};
  CHECK(did_you_mean("los", known) == "; did you mean 'loss'?");
  CHECK(did_you_mean("lsos", known) == Holding("'loss'"));
  CHECK(did_you_mean("packet_loss", known) == Holding("'loss'"));
  CHECK(did_you_mean("TickRate", known) == Holding("'tick_rate'"));
  CHECK(did_you_mean("banana", known).empty());
  CHECK(did_you_mean("", known).empty());
}
