#include "support/circuits.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "verify names each kind of fault") {
  SmallLab().write(*this);
  const auto verify = [&](const char* outputs, const char* next_level,
                          const std::string& option = "") {
    write("out", outputs);
    write("next", next_level);
    const Outcome outcome = run(*this, "bfs verify in1 in2 in3 in4 out next " + option);
    CHECK(outcome.status == (outcome.out.starts_with("correct") ? 0 : 1));
    return outcome.out;
  };
  const char* const outputs = SmallLab::kOutputs;
  const char* const next_level = SmallLab::kNextLevel;
  CHECK_CONTAINS(verify(outputs, "2\n3\n2\n", "--exact"), "correct");
  CHECK(verify(outputs, "1\n3\n") == "lost node (1): node 2\n");
  CHECK(verify(outputs, "3\n2\n3\n3\n") == "repeated node (1): node 3\n");
  CHECK(verify(outputs, "3\n2\n3\n0\n") == "already visited node (1): node 0\n");
  CHECK_CONTAINS(verify(outputs, "4\n2\n3\n4\n-7\n"), "unreachable node (2): node 4 has no parent");
  CHECK(verify(outputs, "5\n2\n3\n") == "wrong count (1): nextLevelNodes says 5 and has 2 rows\n");
  CHECK_CONTAINS(verify("4\n0\n1\n0\n1\n", next_level), "4 outputs for 5 nodes");
  CHECK(verify("5\n0\n1\n0\n0\n-1\n", next_level) ==
        "wrong output (1): node 3 (NAND, input 1) is 0, not 1\n");
  CHECK_CONTAINS(verify("5\n0\n1\n0\n1\n1\n", next_level), "node 4 (not in the next level)");
  CHECK_CONTAINS(verify("", ""), "unreadable file (2)");

  const char* const other_parent = "5\n0\n1\n1\n1\n-1\n";
  CHECK(verify(other_parent, next_level) == "correct\n");
  CHECK_CONTAINS(verify(other_parent, next_level, "--exact"),
                 "output from a later parent (1): node 2");
}

TEST_CASE_FIXTURE(Scratch, "without a GPU the lab's tools do what they can") {
  const Outcome bench =
      run(*this, std::string(kNoGpu) + "bfs bench lab --runs 2 --program-runs 1 --json lab.json");
  CHECK(bench.status == 0);
  CHECK_CONTAINS(bench.out, "Left out: global, block, scan and step");
  CHECK_CONTAINS(read("lab.json"), R"("version": 1)");

  const Outcome devices =
      run(*this, std::string(kNoGpu) + "bfs devices --blocks 10 --block-size 33 --frontier 1000");
  CHECK(devices.status == 3);
  CHECK_CONTAINS(devices.out, "10 blocks, 20 warps, 330 threads");
  CHECK_CONTAINS(devices.out, "10 threads take 4 each, and 320 threads take 3 each");
}

TEST_SUITE_BEGIN("gpu: no sanitizer");

TEST_CASE_FIXTURE(Scratch, "devices counts the idle multiprocessors") {
  const Outcome outcome = run(*this, "bfs devices --blocks 100000 --queue-capacity 64");
  CHECK(outcome.status == 0);
  CHECK_CONTAINS(outcome.out, "idle       0 of");
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
