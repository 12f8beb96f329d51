// A Result as JUnit XML: a suite for each variant, with a case for each of its checks.
#pragma once

#include "report/formats.hpp"

namespace laglab {

/// Names hold no seed or measured value, so that CI can follow a case from build to build.
void write_junit(const Result& result, const Sink& sink);

}  // namespace laglab
