// Stands in for the hosting of users' code, which no golden case needs.
#include <stdexcept>

#include "cast/foreign/foreign_cast.hpp"
#include "cast/foreign/reports.hpp"
#include "sim/isolation.hpp"

namespace {

[[noreturn]] void left_out() { throw std::logic_error("this build hosts no user's code"); }

}  // namespace

// Qualified names, so that a definition that no longer fits its declaration is an error.
bool laglab::needs_worker(const Scenario& scenario) { return scenario.runs_code(); }
bool laglab::is_in_worker() { return false; }
void laglab::note_progress(Time /*reached*/) {}

laglab::RunResult laglab::run_isolated(const Scenario& /*scenario*/, std::uint64_t /*seed*/,
                                       const std::function<RunResult()>& /*run*/,
                                       const std::function<void(Time)>& /*advanced*/) {
  left_out();
}

std::unique_ptr<laglab::Cast> laglab::make_foreign_cast(const Production& /*production*/) {
  left_out();
}

laglab::GameSchema laglab::foreign::reported_schema(const Schema& /*input*/, int /*clients*/) {
  left_out();
}
