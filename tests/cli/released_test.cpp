// tests/released holds what each release wrote and offered. All of it must keep working.

#include <nlohmann/json.hpp>
#include <sstream>

#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

using Json = nlohmann::json;

struct Released : Scratch {
  Released() {
    std::filesystem::copy(BFS_RELEASED, path(), std::filesystem::copy_options::recursive);
  }

  /// Every released field must be there still, with the same type.
  [[nodiscard]] Json check_fields(const std::string& sample, const std::string& command) const {
    const Json now = Json::parse(run(*this, command).out).flatten();
    const Json then = Json::parse(read(sample)).flatten();
    for (const auto& [field, value] : then.items()) {
      CAPTURE(field);
      REQUIRE(now.contains(field));
      const bool may_change = field == "/program" || field.starts_with("/ms/") ||
                              field == "/method" || field == "/searches" ||
                              field == "/memory_bytes/cpu" || field == "/memory_bytes/gpu";
      CHECK((may_change ? now[field].type() == value.type() : now[field] == value));
    }
    return now;
  }
};

TEST_CASE_FIXTURE(Released, "released graph files give their released searches") {
  for (const auto& [file, source] : {std::pair<std::string, std::string>{"integers.sg", "-5"},
                                     {"names-out.csv", "ann"},
                                     {"names.mtx", "ann"},
                                     {"names.sg", "ann"},
                                     {"range.el", "3"},
                                     {"range.sg", "3"}}) {
    CAPTURE(file);
    CHECK(run(*this, "bfs run --output - --source " + source + " " + file).out ==
          read(file + ".expected"));
  }
}

TEST_CASE_FIXTURE(Released, "released JSON fields keep their meaning") {
  CHECK(check_fields("info.json", "bfs info names.sg --json")["/version"] == 1);
  CHECK(check_fields("run.json", "bfs run names.sg --source ann --target Zoë --json")["/version"] ==
        1);
}

TEST_CASE_FIXTURE(Released, "released documents of many searches and routes keep their meaning") {
  for (const auto& [name, arguments] : {std::pair<std::string, std::string>{"centrality", ""},
                                        {"distances", " --source ann"},
                                        {"paths", " --pairs e5acdd8/pairs.csv --paths"},
                                        {"diameter", ""}}) {
    CAPTURE(name);
    std::string command = "bfs " + name;
    command += " names.sg --json --output out.csv" + arguments;
    CHECK(check_fields("e5acdd8/" + name + ".json", command)["/version"] == 1);
    if (name != "diameter") CHECK(read("out.csv") == read("e5acdd8/" + name + ".csv"));
  }
  CHECK(check_fields("e5acdd8/route.json",
                     "cd e5acdd8 && bfs route small.map --from 0,0 --to 2,2 --json")["/version"] ==
        1);
}

TEST_CASE_FIXTURE(Released, "released options are still offered") {
  std::istringstream table(read("options.tsv") + read("e5acdd8/options.tsv"));
  unsigned checked = 0;
  for (std::string command, options;
       std::getline(table, command, '\t') && std::getline(table, options);) {
    const Outcome help = run(*this, "bfs " + command + " --help");
    CHECK(help.status == 0);
    CHECK(help.out.find(":{") == std::string::npos);  // CLI11's own way to list choices
    std::istringstream words(options);
    for (std::string option; words >> option; ++checked) CHECK_CONTAINS(help.out, option + " ");
  }
  CHECK(checked == 292);
}

TEST_CASE_FIXTURE(Released, "a program written against the released API works") {
  const Outcome outcome =
      run(*this, "released_program names.sg && released_batch_program names.sg");
  CHECK(outcome.out == "");
  CHECK(outcome.status == 0);
}

}  // namespace
}  // namespace bfs::test
