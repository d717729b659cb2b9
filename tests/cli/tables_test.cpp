#include <algorithm>
#include <filesystem>

#include "support/expected_searches.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "each misleading table has its one outcome, and its remedy settles it") {
  std::filesystem::copy(BFS_TABLES, path());
  const auto rows = rows_of_tsv<9>(read("expected.tsv"));
  for (const auto& cells : rows) {
    INFO(cells[0], " ", cells[1]);
    const auto& [file, flags, outcome, says, remedy, source, reached, max_depth, depth_sum] = cells;
    const Outcome info = run(*this, "bfs info " + file + " " + flags);
    CHECK(info.status == (outcome == "refuse" ? 2 : 0));
    CHECK(std::ranges::count(info.err, '\n') == (outcome == "quiet" ? 0 : 1));
    if (outcome != "quiet") {
      CHECK(info.err.starts_with((outcome == "warn" ? "bfs: warning: " : "bfs: ") + file + ':'));
      CHECK_CONTAINS(info.err, says);
      CHECK_CONTAINS(info.err, remedy.substr(0, remedy.find(' ')));
    }
    if (source.empty()) continue;
    const Outcome search =
        sum_up_search(*this, file + " " + flags + " " + remedy + " --source " + source);
    CHECK(search.out == reached + " " + max_depth + " " + depth_sum + "\n");
    if (!remedy.empty()) CHECK_FALSE(contains(search.err, "warning"));
  }
  CHECK(rows.size() == 40);
}

TEST_CASE_FIXTURE(Scratch, "run, info and the JSON show the columns and the first edge") {
  write("g.csv", "when;to;from\n5;bob;ann\n");
  for (const std::string command : {"run", "info"}) {
    CHECK_CONTAINS(run(*this, "bfs " + command + " g.csv").out,
                   "3 (from) and 2 (to); the first edge is ann -> bob");
    CHECK_CONTAINS(
        run(*this, "bfs " + command + " g.csv --columns to,1 --delimiter ';' --json | tr -d ' \n'")
            .out,
        R"("positions":[2,1],"headings":["to","when"],"first_edge":["bob","5"])");
  }
}

TEST_CASE_FIXTURE(Scratch, "a graph keeps its ids behind a link, and no output replaces them") {
  write("g.csv", "30,10\n10,20\n");
  REQUIRE(run(*this, "mkdir a && bfs convert g.csv a/g.sg && ln -s a/g.sg link.sg").status == 0);
  const Outcome linked = run(*this, "bfs run link.sg --source 30");
  CHECK_CONTAINS(linked.out, "3 nodes in 3 levels");
  CHECK_CONTAINS(linked.out, "a/g.sg.ids");
  const std::string ids = read("a/g.sg.ids");
  for (const char* command :
       {"bfs run link.sg --output a/g.sg.ids", "bfs convert link.sg a/g.sg.ids",
        "bfs run - --output g.csv <g.csv", "bfs convert - g.csv <g.csv"}) {
    CHECK_CONTAINS(run(*this, command).err, "cannot write: it is also");
  }
  CHECK(read("a/g.sg.ids") == ids);
  CHECK(read("g.csv") == "30,10\n10,20\n");
}

TEST_CASE_FIXTURE(Scratch,
                  "an output is not given another format's name unless that is asked for") {
  write("g", "1 2\n");
  for (const std::string name : {"x.parquet", "x.npy", "x.graphml"}) {
    CHECK(run(*this, "bfs convert g " + name).status == 2);
    CHECK(run(*this, "bfs run g --output " + name).status == 2);
    CHECK_FALSE(std::filesystem::exists(path(name)));
    CHECK(run(*this, "bfs convert g --to edges " + name).status == 0);
  }
}

TEST_CASE_FIXTURE(Scratch, "two Latin-1 names stay two in JSON") {
  write("g.csv", "source,target\nRen\xE9,Ren\xE8\n");
  CHECK_CONTAINS(run(*this, "bfs info g.csv --json | tr -d ' \n'").out,
                 R"(["Ren\\xE9","Ren\\xE8"])");
}

TEST_CASE_FIXTURE(Scratch, "a mistyped command gets a suggestion, and help lists the choices") {
  CHECK_CONTAINS(run(*this, "bfs centralty g").err, "did you mean 'centrality'?");
  CHECK_CONTAINS(run(*this, "bfs info --help").out, "--header auto|yes|no");
}

}  // namespace
}  // namespace bfs::test
