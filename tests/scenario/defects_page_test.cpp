#include "defects/defects.hpp"
#include "scenario/values.hpp"
#include "support/generated_doc.hpp"

using namespace laglab;

TEST_CASE("the manual lists the defects as they are") {
  std::string table = "\n| defect | mistake | part | model | game |\n|---|---|---|---|---|\n";
  for (const Defect& defect : all_defects()) {
    table += "| `" +
             join({defect.name + "`", defect.meaning, defect.part, join(defect.models),
                   defect.games.empty() ? "any" : join(defect.games)},
                  " | ") +
             " |\n";
  }
  check_generated_part("docs/explaining.md", table + "\n");
}
