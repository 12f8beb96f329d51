// A Result as Markdown, for a pull request or GitHub's step summary.
#pragma once

#include "report/formats.hpp"

namespace laglab {

/// The verdict comes first. However large the study, it fits in a comment: 65,536 characters.
void write_markdown(const Result& result, const Sink& sink);

}  // namespace laglab
