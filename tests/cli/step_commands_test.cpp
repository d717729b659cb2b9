#include "support/circuits.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

/// A folder with the small lab in in1 to in4, and earlier results in out and next.
struct Lab : Scratch {
  Lab() {
    SmallLab().write(*this);
    write("out", "earlier out");
    write("next", "earlier next");
  }

  Outcome check_solves(const std::string& command) {
    INFO(command);
    const Outcome outcome = run(*this, "rm -f out next; " + command);
    CHECK(outcome.status == 0);
    CHECK(read("out") == SmallLab::kOutputs);
    CHECK((read("next") == SmallLab::kNextLevel || read("next") == "2\n3\n2\n"));
    return outcome;
  }

  void check_refuses(const std::string& command, int status, const std::string& message) {
    INFO(command);
    const Outcome outcome = run(*this, command);
    CHECK(outcome.status == status);
    CHECK_CONTAINS(outcome.err, message);
    CHECK(read("out") == "earlier out");
    CHECK(read("next") == "earlier next");
    CHECK(read("in4") == SmallLab().text[3]);
    CHECK(names() == std::vector<std::string>{"in1", "in2", "in3", "in4", "next", "out"});
  }
};

void check_course_solution(const std::string& program, bool in_order) {
  const std::filesystem::path data = folder_from("BFS_LAB_DATA");
  const Scratch folder;
  std::filesystem::create_directory_symlink(data, folder.path("lab"));
  CHECK(run(folder, program + " lab/input{1,2,3,4}.raw out next").status == 0);
  CHECK((folder.read("out") == read_file(data / "sol_nodeOutput.raw")));
  if (in_order) CHECK((folder.read("next") == read_file(data / "sol_nextLevelNodes.raw")));
  CHECK(run(folder, "bfs compare next next lab/next_reordered_blank_lines.txt").status == 0);
}

TEST_CASE_FIXTURE(Lab, "the CPU commands write the step and a summary") {
  for (const std::string program :
       {"sequential", "bfs sequential", "bfs step --device cpu", "bfs step"}) {
    const Outcome outcome = check_solves(program + " in1 in2 in3 in4 out next");
    CHECK(read("next") == SmallLab::kNextLevel);
    for (const char* part : {"strategy", "device     CPU", "launch", "next level 2 nodes", "read ",
                             "upload ", "step ", "write "}) {
      CHECK_CONTAINS(outcome.out, part);
    }
  }
}

TEST_CASE_FIXTURE(Lab, "pipes and devices stand in for files") {
  check_solves("cat in2 | sequential <(cat in1) /dev/stdin <(cat in3) in4 out next");
  CHECK(run(*this, "sequential in1 in2 in3 in4 /dev/null /dev/null").status == 0);
  CHECK(run(*this, "sequential in1 in2 in3 in4 /dev/null /dev/stdout | cat").out ==
        SmallLab::kNextLevel);
  CHECK(run(*this, "echo top; sequential in1 in2 in3 in4 /dev/stdout /dev/stdout").out ==
        std::string("top\n") + SmallLab::kOutputs + SmallLab::kNextLevel);
}

TEST_CASE_FIXTURE(Lab, "a failed run leaves the earlier outputs") {
  check_refuses("sequential in1 in2 in3 missing out next", 2, "missing: cannot read");
  check_refuses("sequential in1 in2 in3 . out next", 2, "it is a folder");
  check_refuses("sequential in2 in1 in3 in4 out next", 2, "swapped");
  check_refuses("sequential in1 in2 in3 in4 out nowhere/next", 2, "nowhere/next: cannot write");
  check_refuses("sequential in1 in2 in3 in4 out .", 2, ".: cannot write");
  check_refuses("sequential in1 in2 in3 in4 out /dev/full", 2, "No space left");
  check_refuses("sequential in1 in2 in3 in4 out ./in4", 2, "it is also an input");
  check_refuses("sequential in1 in2 in3 in4 out ./out", 2, "it is also the other output");
}

TEST_CASE_FIXTURE(Lab, "bad usage is exit 2") {
  check_refuses("bfs", 2, "\n  bfs run roads.mtx --source 1 --output depths.csv\n");
  check_refuses("bfs walk", 2, "walk");
  check_refuses("bfs scan in1 in2 in3 in4 out", 2, "nextLevelNodes is required");
  check_refuses("global_queuing 10 32 in1 in2 in3 in4 out next", 2, "usage: global_queuing");
  check_refuses("block_queuing 0 32 32 in1 in2 in3 in4 out next", 2, "--blocks");
  check_refuses("global_queuing 1 1025 32 in1 in2 in3 in4 out next", 2, "--block-size");
  check_refuses("block_queuing 1 32 -4 in1 in2 in3 in4 out next", 2, "--queue-capacity");
  check_refuses("bfs step --device tpu in1 in2 in3 in4 out next", 2, "--device");
}

TEST_CASE_FIXTURE(Lab, "the lab's programs show the lab's command lines in their help") {
  for (const std::string program : {"global_queuing", "block_queuing"}) {
    const Outcome help = run(*this, program + " --help");
    CHECK(help.status == 0);
    CHECK_CONTAINS(help.out, program + " numBlock blockSize sharedQueueSize input1");
    CHECK_CONTAINS(help.out, "--block-size");
  }
  CHECK(run(*this, "sequential -h").out.starts_with("usage: sequential input1"));
}

TEST_CASE_FIXTURE(Lab, "without a GPU its strategies exit 3 and say what to run") {
  for (const std::string program :
       {"bfs textbook", "bfs global", "bfs block", "bfs scan", "bfs step --device gpu",
        "global_queuing", "block_queuing 25 32 32"}) {
    check_refuses(kNoGpu + program + " in1 in2 in3 in4 out next", 3, "run `bfs sequential`");
  }
}

TEST_CASE("sequential matches the course's solution" * needs_folder("BFS_LAB_DATA")) {
  check_course_solution("sequential", true);
}

TEST_SUITE_BEGIN("gpu: no sanitizer");

TEST_CASE_FIXTURE(Lab, "the lab's GPU programs take the handout's arguments") {
  const std::string files = " in1 in2 in3 in4 out next";
  CHECK_CONTAINS(check_solves("global_queuing" + files).out, "strategy   global");
  for (const std::string program : {"global_queuing", "block_queuing"}) {
    CHECK_CONTAINS(check_solves(program + " 25 032 64" + files).out,
                   "25 blocks x 32 threads, queue 64");
  }
}

TEST_CASE_FIXTURE(Lab, "only the tuned step has a table of gates, and shows its cost") {
  const std::string files = " in1 in2 in3 in4 out next";
  CHECK_CONTAINS(check_solves("bfs step --device gpu" + files).out, "gate table ");
  CHECK(!contains(check_solves("bfs scan" + files).out, "gate table"));
}

TEST_CASE_FIXTURE(Lab, "the textbook kernel is right but for which parent wins") {
  CHECK(run(*this,
            "bfs generate circuit a b c d --shape random --frontier-stride 2 && "
            "bfs textbook a b c d out next && bfs verify a b c d out next")
            .status == 0);
}

TEST_CASE("the GPU commands match the course's solution" * needs_folder("BFS_LAB_DATA")) {
  check_course_solution("bfs scan", true);
  for (const char* program : {"bfs global", "bfs block", "bfs step --device gpu"}) {
    check_course_solution(program, false);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
