// What a search says of its direction and its reach, and --largest-component.

#include <string>

#include "support/graph_files.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

/// A chain of so many nodes from 1000, beside a star of four whose hub is the default source.
std::string star_and_chain(unsigned length) {
  std::string text = "1 2\n1 3\n1 4\n";
  for (unsigned v = 1001; v < 1000 + length; ++v)
    text += std::to_string(v - 1) + ' ' + std::to_string(v) + '\n';
  return text;
}

TEST_CASE_FIXTURE(Scratch, "a reversed search says so, and its path shows the file's own arcs") {
  write("g", "app lib\nlib zlib\n");
  write("pairs", "zlib app\n");
  CHECK_CONTAINS(run(*this, "bfs run g --reverse --source zlib --target app").out,
                 "zlib <- lib <- app\n");
  CHECK_CONTAINS(run(*this, "bfs run g --source app --target zlib").out, "app -> lib -> zlib\n");
  for (const std::string search : {"run", "centrality", "betweenness", "diameter",
                                   "distances --source lib", "paths --pairs pairs"}) {
    CAPTURE(search);
    const std::string command = "bfs " + search + " g";
    CHECK_CONTAINS(run(*this, command + " --reverse 2>&1").out, ", searched in reverse\n");
    CHECK_FALSE(contains(run(*this, command + " 2>&1").out, "reverse"));
    CHECK_CONTAINS(run(*this, command + " --reverse --json").out, R"("reversed": true)");
    CHECK_CONTAINS(run(*this, command + " --json").out, R"("reversed": false)");
  }
}

TEST_CASE_FIXTURE(Scratch, "a default source that reaches under 1% gets a hint that helps") {
  write("g", star_and_chain(397));
  CHECK(run(*this, "bfs run g --undirected").err ==
        "bfs: warning: the default source reaches only 4 of 401 nodes; use --largest-component or "
        "another --source\n");
  const Outcome helped = run(*this, "bfs run g --undirected --largest-component");
  CHECK(helped.err == "bfs: kept the largest component: 397 of 401 nodes\n");
  CHECK_CONTAINS(helped.out, "reached    397 nodes");
  for (const std::string reason : {"--source 1", "--max-depth 1", "--target 2"})
    CHECK(run(*this, "bfs run g " + reason).err.empty());

  write("g", star_and_chain(396));
  CHECK(run(*this, "bfs run g").err.empty());

  write("g", star_and_chain(397) + "1396 1\n");
  CHECK_CONTAINS(run(*this, "bfs run g --largest-component").err, "use --undirected or another");
  CHECK_CONTAINS(run(*this, "bfs run g --undirected").out, "reached    401 nodes");
}

TEST_CASE_FIXTURE(Scratch, "the largest component keeps its ids in every output") {
  write("numbers", "1 2\n30 10\n20 10\n");
  write("names", "source,target\nx,y\ncy,al\nbo,al\n");
  for (const std::string output : {"o.sg", "o.mtx", "o.csv"}) {
    REQUIRE(run(*this, "bfs convert --largest-component numbers " + output).status == 0);
    CHECK(spell(read_graph(path(output))) == "10 20>10 30>10");
    REQUIRE(run(*this, "bfs convert --largest-component names " + output).status == 0);
    CHECK(spell(read_graph(path(output))) == "cy>al al bo>al");
  }
  CHECK_CONTAINS(run(*this, "bfs info numbers --largest-component --json").out,
                 R"("nodes_dropped": 2)");
}

TEST_CASE_FIXTURE(Scratch, "a search of the largest component is that of a file with it alone") {
  write("alone", "30 10\n10 20\n20 40\n");
  write("whole", "1 2\n" + read("alone") + "25 26\n");
  write("pairs", "30 40\n");
  for (const std::string search : {"run", "centrality", "betweenness", "components", "diameter",
                                   "distances --source 10", "paths --pairs pairs"}) {
    CAPTURE(search);
    const std::string command = "bfs " + search + " --output - ";
    const Outcome kept = run(*this, command + "whole --largest-component");
    CHECK(kept.status == 0);
    CHECK(kept.out == run(*this, command + "alone").out);
  }
  CHECK_CONTAINS(run(*this, "bfs run whole --largest-component --source 1").err,
                 "'1' is not in the graph");
}

}  // namespace
}  // namespace bfs::test
