// A Result as JSON, with nothing in it that changes between reruns.
#pragma once

#include "report/formats.hpp"

namespace laglab {

void write_json(const Result& result, const Sink& sink);

}  // namespace laglab
