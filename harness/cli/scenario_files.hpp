// From the files and folders on a command line to parsed scenario files.
#pragma once

#include <vector>

#include "study/plan.hpp"

namespace laglab {

/// A folder stands for the .yaml and .yml files anywhere below it, sorted, hidden ones aside.
/// Throws one InputError for all the files that are bad.
std::vector<ScenarioSource> read_scenario_files(const std::vector<std::string>& paths,
                                                const PlanOptions& options = {});

std::vector<std::string> files_of(const std::vector<ScenarioSource>& sources);

/// Results know a scenario by its name alone, so two files may not share one.
void refuse_shared_names(const std::vector<ScenarioSource>& sources, const Plan& plan);

}  // namespace laglab
