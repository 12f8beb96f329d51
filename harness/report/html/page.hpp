// A Result as one HTML file, which needs no network and runs no script.
#pragma once

#include "report/formats.hpp"

namespace laglab {

void write_html(const Result& result, const Sink& sink);

}  // namespace laglab
