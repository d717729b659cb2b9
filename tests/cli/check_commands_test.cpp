#include "support/circuits.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

struct Mistake {
  std::string program;
  std::string failing_case;
  std::string advice;
};

void check_exposes(const Mistake& mistake) {
  INFO(mistake.program);
  const Outcome outcome =
      run(Scratch(), "bfs grade --case " + mistake.failing_case + " -- " + mistake.program);
  CHECK(outcome.status == 1);
  CHECK_CONTAINS(outcome.out, "FAIL  " + mistake.failing_case);
  CHECK_CONTAINS(outcome.out, mistake.advice);
}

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

TEST_CASE_FIXTURE(Scratch, "grade passes correct programs") {
  CHECK(run(*this, "bfs grade --exact -- sequential").status == 0);
  CHECK(run(*this, "bfs grade --exact --repeat 2 --case gates -- bfs step --device cpu").status ==
        0);
  CHECK(run(*this, "bfs grade -- faulty_cpu last-parent").status == 0);
  CHECK_CONTAINS(run(*this, "bfs grade --exact --case contested -- faulty_cpu last-parent").out,
                 "claim with atomicMin");
}

TEST_CASE("grade exposes each mistake, and names it") {
  for (const Mistake& mistake : std::initializer_list<Mistake>{
           {"faulty_cpu row-end", "row-ends", "`<=` at a row's end"},
           {"faulty_cpu no-test", "visited", "a visited neighbor"},
           {"faulty_cpu remainder", "prime-frontier", "does not divide"},
           {"faulty_cpu no-stride", "large-frontier", "more frontier nodes than threads"},
           {"faulty_cpu hub", "hub", "a hub"},
           {"faulty_cpu short-ids", "high-ids", "high node ids"},
           {"faulty_cpu empty", "empty-frontier", "(the frontier is empty): it crashed"},
           {"faulty_cpu gate-0", "gates", "(AND, input 0)"},
           {"faulty_cpu gate-1", "gates", "(OR, input 0)"},
           {"faulty_cpu gate-2", "gates", "(NAND, input 0)"},
           {"faulty_cpu gate-3", "gates", "(NOR, input 0)"},
           {"faulty_cpu gate-4", "gates", "(XOR, input 0)"},
           {"faulty_cpu gate-5", "gates", "(XNOR, input 0)"},
           {"faulty_cpu crash", "gates", "crashed: Aborted"},
           {"true", "gates", "it wrote no output file"}}) {
    check_exposes(mistake);
  }
}

TEST_CASE_FIXTURE(Scratch, "grade survives a hang, keeps the inputs, and uses no shell") {
  const Outcome outcome =
      run(*this, "bfs grade --timeout 0.2 --case gates --keep kept --json -- faulty_cpu hang");
  CHECK(outcome.status == 1);
  CHECK_CONTAINS(outcome.out, R"("failure": "timed out after 0.2 s")");
  CHECK(run(*this, "sequential kept/gates/input{1,2,3,4}.raw /dev/null /dev/null").status == 0);
  CHECK(run(*this, "bfs grade -- 'touch made; true'").status == 2);
  CHECK(names() == std::vector<std::string>{"kept"});
}

struct Scripts : Scratch {
  /// The script's body may call `right`, which does the step.
  void add(const std::string& name, const std::string& body) const {
    write(name, "#!/bin/bash\nright() { sequential \"$@\" >/dev/null; }\n" + body + '\n');
    std::filesystem::permissions(path(name), std::filesystem::perms::owner_all);
  }

  [[nodiscard]] Outcome grade(const std::string& body, const std::string& options = "") const {
    add("program", body);
    return run(*this, kNoGpu + ("bfs grade " + options) + " -- ./program");
  }
};

std::size_t occurrences(const std::string& text, const std::string& part) {
  return (text.size() - replace_all(text, part, "").size()) / part.size();
}

TEST_CASE_FIXTURE(Scripts, "failures with one cause get one diagnosis, and no guess") {
  for (const auto& [body, finding] : std::initializer_list<std::pair<const char*, const char*>>{
           {"echo Usage: a b c; exit 1", "11 more: it printed a usage message"},
           {"echo no CUDA-capable device is detected; echo 0 | tee $5 >$6", "it found no GPU"},
           {"echo last words; kill -SEGV $$",
            "it crashed: Segmentation fault\n  it printed: last words"},
           {"true", "11 more: it wrote no output file"},
           {"right $@; rm $6", "it wrote no nextLevelNodes file"},
           {"right $@; sed -i '1s/.*/7/' $6", "the wrong number of rows"},
           {"right $@; kill -ABRT $$", "11 more: it crashed"}}) {
    const std::string out = grade(body).out;
    INFO(body, ": ", out);
    CHECK(occurrences(out, "\nIn ") == 1);
    CHECK(contains(out, finding));
    CHECK(!contains(out, "likely"));
  }
  const Outcome late = grade("right $@; exit 3");
  CHECK(occurrences(late.out, "right outputs; exited with status 3") == 12);
  CHECK(late.status == 1);
}

TEST_CASE_FIXTURE(Scripts, "grade recognizes fixed sizes and a level that is always empty") {
  for (const auto& [body, mistake] : std::initializer_list<std::pair<const char*, const char*>>{
           {"right $@; sed -i '1s/.*/40101/' $6", "fixed to the course's data"},
           {"[ $(head -1 $3) = 200000 ] && right $@", "It is right on a circuit of those sizes"},
           {"right $@; echo 0 >$6", "its count is never raised"},
           {"cut -d, -f4 $3 >$5; echo 0 >$6", "this machine has no GPU"}}) {
    const std::string out = grade(body).out;
    INFO(body, ": ", out);
    CHECK(occurrences(out, "likely") == 1);
    CHECK(contains(out, mistake));
  }
}

TEST_CASE_FIXTURE(Scripts, "a program runs among the case's files, and gets the paths as asked") {
  write("input1.raw", "the user's own");
  write("nodeOutput.txt", "the user's own");
  CHECK(grade("right input{1,2,3,4}.raw nodeOutput.txt next_level_nodes.txt", "--paths none")
            .status == 0);
  CHECK(read("nodeOutput.txt") == "the user's own");
  CHECK(grade("[ $7 = 35 ] && right $3 $4 $5 $6 $2 $1",
              "--paths nextLevelNodes,nodeOutput,input1,input2,input3,input4,35")
            .status == 0);
  CHECK(grade("true", "--paths input5").status == 2);
  add("next_level", "right $@");
  CHECK(run(*this, "bfs grade --case gates -- ./next_level").status == 0);
  write("nodeOutput.raw", "1\n0\n");
  CHECK(run(*this,
            "bfs grade --case gates --paths none -- ./next_level input1.raw input2.raw input3.raw "
            "input4.raw nodeOutput.raw nextLevelNodes.raw")
            .status == 0);
  CHECK(read("nodeOutput.raw") == "1\n0\n");
  add("program", "right $@");
  CHECK(run(*this,
            "mkdir sub; bfs grade --case gates -- bash program && cd sub && bfs grade --case gates "
            "-- ../program")
            .status == 0);
}

TEST_CASE_FIXTURE(Scripts, "a class gets a table and a CSV") {
  add("=good", "right $@");
  add("late, crash", "right $@; exit 1");
  const Outcome outcome =
      run(*this, "bfs grade --class --output marks.csv -- =good 'late, crash' ./absent");
  CHECK(outcome.status == 1);
  CHECK_CONTAINS(outcome.out, "12/12");
  CHECK_CONTAINS(read("marks.csv"), "\n'=good,12,12,12,");
  CHECK_CONTAINS(read("marks.csv"), "\n\"late, crash\",0,12,12,");
  CHECK_CONTAINS(read("marks.csv"), "cannot run ./absent");
}

TEST_CASE_FIXTURE(Scripts, "an interrupt leaves no process and no folder") {
  add("program", "sleep 100 & echo $! >" + path("child") + "; kill -TERM $PPID; wait");
  const Outcome outcome =
      run(*this,
          "mkdir tmp; TMPDIR=$PWD/tmp bfs grade -- ./program; echo $?; ls -A tmp;"
          "for i in {1..200}; do grep -qs '^State:.[RS]' /proc/$(<child)/status || exit 0;"
          "sleep 0.05; done; echo alive");
  CHECK(outcome.out == "143\n");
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

TEST_SUITE_BEGIN("gpu");

TEST_CASE("grade exposes the mistakes of CUDA programs") {
  check_exposes({"faulty_gpu plain-test", "contested", "not atomic"});
  check_exposes({"faulty_gpu flush-capacity", "few-finds", "capacity instead of its fill"});
  check_exposes({"faulty_gpu lose-overflow", "overflow", "overflow a queue"});
  check_exposes({"faulty_gpu divergent-barrier", "uneven-rows", "a barrier in divergent code"});
}

TEST_CASE_FIXTURE(Scratch, "grade passes every GPU strategy") {
  write("programs",
        "--exact -- global_queuing\n--exact -- block_queuing 35 64 32\n--exact -- bfs scan\n"
        "--exact -- bfs step --device gpu\n-- faulty_gpu none\n");
  const Outcome outcome = run(*this, "xargs -L 1 -P 5 bfs grade <programs");
  INFO(outcome.out);
  CHECK(outcome.status == 0);
}

TEST_CASE_FIXTURE(Scratch, "devices counts the idle multiprocessors") {
  const Outcome outcome = run(*this, "bfs devices --blocks 100000 --queue-capacity 64");
  CHECK(outcome.status == 0);
  CHECK_CONTAINS(outcome.out, "idle       0 of");
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
