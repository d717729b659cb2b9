#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

/// A diamond with a tail, a cycle of two, and names that a spreadsheet would take for formulas.
struct Diamond : Scratch {
  Diamond() { write("g.csv", "from,to\na,b\na,c\nb,d\nc,d\nd,=e\nx,y\ny,x\n"); }

  [[nodiscard]] std::string out(const std::string& command) const {
    const Outcome outcome = run(*this, "bfs " + command);
    INFO(outcome.err);
    CHECK(outcome.status == 0);
    return outcome.out;
  }
};

TEST_CASE_FIXTURE(Diamond, "betweenness gives NetworkX's values") {
  CHECK(out("betweenness g.csv --output -") ==
        "node,betweenness\na,0\nb,1\nc,1\nd,3\n'=e,0\nx,0\ny,0\n");
  CHECK_CONTAINS(out("betweenness g.csv --undirected --output -"), "\nd,3.5\n");
  CHECK_CONTAINS(out("betweenness g.csv --normalized --output -"), "\nd,0.1\n");
  CHECK_CONTAINS(out("betweenness g.csv --source a --output -"), "\nd,1\n");
  CHECK_CONTAINS(out("betweenness g.csv --source a"), "their share alone");
  CHECK_CONTAINS(out("betweenness g.csv --top 1"), "top        d: 3\nread");
}

TEST_CASE_FIXTURE(Diamond, "the betweenness of edges names them as the file has them") {
  for (const std::string more : {"", " --reverse"}) {
    CHECK_CONTAINS(out("betweenness g.csv --edges --output -" + more), "\nd,'=e,4\n");
    CHECK_CONTAINS(out("betweenness g.csv --edges" + more), "d -> =e: 4");
  }
  CHECK(out("betweenness g.csv --edges --undirected --output - | wc -l") == "7\n");
}

TEST_CASE_FIXTURE(Diamond, "a sample's betweenness is scaled, and called an estimate") {
  write("cycle", "0 1\n1 2\n2 3\n3 4\n4 0\n");
  CHECK(out("betweenness cycle --sample 2 --output - | awk -F, '{sum += $2} END {print sum}'") ==
        "30\n");
  CHECK_CONTAINS(out("betweenness cycle --sample 2"), "the scores are estimates");
  CHECK_CONTAINS(out("betweenness cycle --sample 2"), "with a standard error of");
  CHECK(out("betweenness cycle --sample 9 --output -") == out("betweenness cycle --output -"));
  CHECK(run(*this, "bfs betweenness cycle --sample 0").status == 2);
}

TEST_CASE_FIXTURE(Diamond, "components are numbered by falling size") {
  CHECK_CONTAINS(out("components g.csv --output -"), "\nd,0\n");
  CHECK_CONTAINS(out("components g.csv --output -"), "\nx,1\ny,1\n");
  CHECK_CONTAINS(out("components g.csv --strong --output -"), "\nx,0\ny,0\n");
  CHECK_CONTAINS(out("components g.csv"),
                 "components 2 weak, 0 of them with one node\nlargest    5, 2 nodes\n");
  CHECK_CONTAINS(out("components g.csv --strong --json | tr -d ' \n'"),
                 R"("components":6,"single_nodes":5)");
}

}  // namespace
}  // namespace bfs::test
