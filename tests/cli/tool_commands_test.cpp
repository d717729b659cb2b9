#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "help has examples and there is a version") {
  CHECK_CONTAINS(run(*this, "bfs --help").out, "Examples:");
  CHECK_CONTAINS(run(*this, "block_queuing --help").out, "--queue-capacity");
  CHECK(run(*this, "bfs --version").out.starts_with("bfs 0."));
}

TEST_CASE_FIXTURE(Scratch, "compare shows the first differences") {
  write("a", "3\n1\n2\n3\n");
  write("reordered", "3\r\n3\r\n\r\n2\r\n1");
  write("repeat", "4\n1\n2\n3\n3\n");
  CHECK(run(*this, "bfs compare outputs a a").status == 0);
  CHECK(run(*this, "bfs compare next a reordered").status == 0);
  CHECK(run(*this, "bfs compare outputs a repeat").status == 1);

  const Outcome outputs = run(*this, "bfs compare outputs a reordered");
  CHECK(outputs.status == 1);
  CHECK(outputs.out == "node 0: 1 in A, 3 in B\nnode 2: 3 in A, 1 in B\n");
  const Outcome next = run(*this, "bfs compare next a repeat");
  CHECK(next.status == 1);
  CHECK_CONTAINS(next.out, "node 3: 1 times in A, 2 in B");
}

TEST_CASE_FIXTURE(Scratch, "compare does not pass empty or truncated files") {
  write("empty", "");
  write("cut", "3\n1\n2\n");
  CHECK(run(*this, "bfs compare outputs empty empty").status == 2);
  CHECK(run(*this, "bfs compare next cut cut").status == 2);
}

TEST_CASE_FIXTURE(Scratch, "a generated circuit can be stepped") {
  const Outcome outcome = run(*this,
                              "bfs generate circuit a b c d --shape random --nodes 50 "
                              "--degree 3 --frontier-stride 10 && sequential a b c d e f");
  CHECK(outcome.status == 0);
  CHECK_CONTAINS(outcome.out, "frontier   5 nodes, 15 edges");
  CHECK(run(*this, "bfs generate circuit a b c d --nodes 50").status == 2);
}

TEST_CASE_FIXTURE(Scratch, "a full disk leaves no half-written file") {
  CHECK(run(*this, "ulimit -f 100; bfs generate circuit a b c d").status == 2);
  CHECK(names().empty());
}

TEST_CASE_FIXTURE(Scratch, "without a GPU the step benchmark says what it measures") {
  const Outcome outcome = run(*this, std::string(kNoGpu) + "bfs bench step course --runs 2");
  CHECK(outcome.status == 0);
  CHECK_CONTAINS(outcome.out, "only sequential is measured");
  CHECK(run(*this, std::string(kNoGpu) + "bfs devices").status == 3);
}

}  // namespace
}  // namespace bfs::test
