#include "report/output_file.hpp"

#include "report/outputs.hpp"
#include "support/scratch.hpp"
#include "support/text_checks.hpp"

using namespace laglab;
namespace fs = std::filesystem;

namespace {

void say_new(const Sink& sink) { sink("new"); }

void stop_midway(const Sink& sink) {
  sink("half");
  throw IoError("stopped");
}

}  // namespace

TEST_CASE("a file keeps its old contents until the new ones are whole") {
  const Scratch scratch;
  scratch.write("out", "old");
  const OutputFile file(scratch.path("out"));
  CHECK_THROWS_AS(file.write(stop_midway), IoError);
  CHECK(scratch.read("out") == "old");
  file.write(say_new);
  CHECK(scratch.read("out") == "new");
  CHECK(scratch.file_count() == 1);
}

TEST_CASE("a replaced file keeps its permissions and the link to it") {
  const Scratch scratch;
  scratch.write("out", "old");
  const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(scratch.path("out"), owner_only);
  fs::create_symlink("out", scratch.path("link"));
  OutputFile(scratch.path("link")).write(say_new);
  CHECK(fs::is_symlink(scratch.path("link")));
  CHECK(scratch.read("out") == "new");
  CHECK(fs::status(scratch.path("out")).permissions() == owner_only);
}

TEST_CASE("a path that cannot be written is found before any writing") {
  const Scratch scratch;
  CHECK_THROWS_AS(OutputFile{scratch.path("missing/out")}, IoError);
  CHECK_THROWS_AS(OutputFile{scratch.path(".")}, IoError);
  CHECK_NOTHROW(OutputFile{scratch.path("out")});
  CHECK(scratch.file_count() == 0);
}

TEST_CASE("outputs may not land on an input or on each other") {
  const Scratch scratch;
  scratch.write("input", "clients: 1");
  fs::create_symlink("input", scratch.path("link"));
  const Format* json = &all_formats().front();
  const auto refusal = [&](const std::vector<OutputRequest>& requests) {
    return refusal_of([&] { const Outputs outputs(requests, {scratch.path("input")}); });
  };
  CHECK(refusal({{json, scratch.path("link")}}) == Holding("would overwrite"));
  CHECK(refusal({{json, scratch.path("a")}, {json, scratch.path("./a")}}) == Holding("both write"));
  CHECK(refusal({{json, "-"}, {json, "-"}}) == Holding("both write"));
  CHECK(refusal({{json, scratch.path("a")}, {json, scratch.path("b")}}) == "accepted");
}

TEST_CASE("a document that was recorded during the run is written as it is") {
  const Scratch scratch;
  const auto recorded = std::make_shared<std::string>("as recorded");
  Outputs({{&all_formats().back(), scratch.path("trace"), {}, recorded}}, {}).write({});
  CHECK(scratch.read("trace") == "as recorded");
}
