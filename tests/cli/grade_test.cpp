#include <nlohmann/json.hpp>

#include "support/circuits.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

using Json = nlohmann::json;

struct Scripts : Scratch {
  /// The script's body may call `right`, which does the step.
  void add(const std::string& name, const std::string& body) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    write(name, "#!/bin/bash\nright() { plain_loop \"$@\"; }\n" + body + '\n');
    std::filesystem::permissions(path(name), std::filesystem::perms::owner_all);
  }

  [[nodiscard]] Outcome grade(const std::string& body,
                              const std::string& options = "--case gates --case visited") const {
    add("program", body);
    return run(*this, kNoGpu + ("bfs grade " + options) + " -- ./program");
  }

  void shell(const std::string& command) const {
    const Outcome outcome = run(*this, "set -e; " + command);
    INFO(command, "\n", outcome.out, outcome.err);
    CHECK(outcome.status == 0);
  }

  /// The small lab, as the folder `lab`, with its solution.
  void add_data() {
    SmallLab().write(*this);
    shell("mkdir lab; for i in 1 2 3 4; do mv in$i lab/input$i.raw; done");
    write("lab/sol_nodeOutput.raw", SmallLab::kOutputs);
    write("lab/sol_nextLevelNodes.raw", SmallLab::kNextLevel);
  }
};

std::size_t occurrences(const std::string& text, const std::string& part) {
  return (text.size() - replace_all(text, part, "").size()) / part.size();
}

TEST_CASE_FIXTURE(Scratch, "grade passes correct programs without a remark") {
  const Outcome outcome = run(*this, "bfs grade --exact -- sequential");
  CHECK(outcome.out.ends_with("pass  high-ids\nall 12 cases passed\n"));
  CHECK(outcome.status == 0);
  CHECK(run(*this, "bfs grade --exact --repeat 2 --case gates -- bfs step --device cpu").status ==
        0);
  CHECK(run(*this, "FAULTS=backwards bfs grade --case contested -- plain_loop").status == 0);
}

TEST_CASE_FIXTURE(Scripts, "grade survives a hang, keeps the inputs, and uses no shell") {
  const Outcome outcome = grade("sleep 100", "--timeout 0.2 --case gates --keep kept --json");
  CHECK(outcome.status == 1);
  CHECK_CONTAINS(outcome.out, R"("failure": "timed out after 0.2 s")");
  shell("sequential kept/gates/input{1,2,3,4}.raw /dev/null /dev/null");
  CHECK(run(*this, "bfs grade -- 'touch made; true'").status == 2);
  CHECK(names() == std::vector<std::string>{"kept", "program"});
}

TEST_CASE_FIXTURE(Scripts, "failures with one cause get one diagnosis, and no guess") {
  for (const auto& [body, finding] : std::initializer_list<std::pair<const char*, const char*>>{
           {"echo Usage: a b c; exit 1", "1 more: it printed a usage message"},
           {"echo no CUDA-capable device is detected; echo 0 | tee $5 >$6", "it found no GPU"},
           {"echo last words; kill -SEGV $$",
            "it crashed: Segmentation fault\n  it printed: last words"},
           {"true", "1 more: it wrote no output file"},
           {"right $@; rm $6", "it wrote no nextLevelNodes file"},
           {"right $@; sed -i '1s/.*/7/' $6", "the wrong number of rows"},
           {"right $@; cut -d, -f4 $3 >$5; echo 0 >$6", "1 more: the next level is empty"},
           {"right $@; kill -ABRT $$", "1 more: it crashed"}}) {
    const std::string out = grade(body).out;
    INFO(body, ": ", out);
    CHECK(occurrences(out, "\nIn ") == 1);
    CHECK(contains(out, finding));
    CHECK(!contains(out, "likely"));
  }
  const Outcome late = grade("right $@; exit 3");
  CHECK(occurrences(late.out, "right outputs; exited with status 3") == 2);
  CHECK(late.status == 1);
}

TEST_CASE_FIXTURE(Scripts,
                  "only a program that looks for the driver is told that it found no GPU") {
  const std::string finds_nothing = "right $@; cut -d, -f4 $3 >$5; echo 0 >$6";
  const std::string looks = "LD_PRELOAD=libcuda.so.1 env true 2>/dev/null; ";
  CHECK_CONTAINS(grade(looks + finds_nothing).out, "it found no GPU");
  CHECK(!contains(grade(finds_nothing).out, "GPU"));
  CHECK(!contains(grade(looks + "FAULTS=xnor-as-xor right $@").out, "GPU"));
}

TEST_CASE_FIXTURE(Scripts, "nothing that a program writes by a relative path reaches the user") {
  shell(
      "mkdir -p tmp home/lab/results home/far; cd home; echo 7 | tee far/file above lab/file "
      "lab/results/nodeOutput.raw lab/input1.raw lab/log.txt; cd lab; ln file hard; "
      "ln -s ../far near; ln -s $PWD/../far/file absolute; ln -s ../far/absent dangling");
  add("home/lab/program",
      "set -e; right $@; for f in results/nodeOutput.raw file hard near/file near/../above "
      "absolute dangling input1.raw log.txt ../above ../new ../../../../../../new $PWD/file; "
      "do echo x >>$f; done; rm -r near/* results; echo exit 1 >>program; exit 0");
  const std::string list = "find home tmp -type f -exec cksum {} + | sort; find home tmp | sort";
  const std::string before = run(*this, list).out;
  shell("export TMPDIR=$PWD/tmp; cd home/lab; bfs grade --case gates --case visited -- ./program");
  CHECK(run(*this, list).out == before);
}

TEST_CASE_FIXTURE(Scripts, "relative commands work in the case's folder") {
  add("build/step", "right $@");
  add("next_level", "./build/step $@");
  add("tools/run", R"sh("$(dirname "$(readlink -f "$0")")/../build/step" $@)sh");
  add("saves", "set -e; right $@; cp $5 results/copy; cat $(echo sibling)*");
  shell("mkdir sub results; touch sibling.txt; ln -s tools/run linked; ln -s build built");
  for (const char* command : {"./next_level", "bash next_level", "./linked", "built/step",
                              "./saves", R"(sh -c './build/step "$@"' sh)"})
    shell(std::string("bfs grade --case gates -- ") + command);
  shell("cd sub; bfs grade --case gates -- ../build/step; bfs grade --case gates -- ../tools/run");
}

TEST_CASE_FIXTURE(Scripts,
                  "in a huge folder what is named is copied, and what is not is reported") {
  add("z/step", "right $@");
  shell("touch f{1..1100}; truncate -s 200M big");
  CHECK(grade("z/step $@").status == 0);
  const Outcome outcome = grade("name=bi; [ -e ${name}g ] && right $@");
  CHECK(outcome.status == 1);
  CHECK_CONTAINS(outcome.out, "which had no room for big and more");
}

TEST_CASE_FIXTURE(Scripts, "neither old results nor an earlier case's pass for new ones") {
  shell("bfs grade --case gates --keep kept -- false || cp kept/gates/* .");
  shell("plain_loop input{1,2,3,4}.raw nodeOutput.raw nextLevelNodes.raw");
  CHECK_CONTAINS(grade("touch nodeOutput.raw nextLevelNodes.raw", "--case gates").out,
                 "it wrote no output file");
  write("state", "old\n");
  CHECK(grade("[ $(<state) = old -a ! -e ../made -a ! -e $5 ] && right $@; echo new >state; "
              "mkdir ../made; chmod 0 ../made",
              "--case gates --repeat 3")
            .status == 0);
}

TEST_CASE_FIXTURE(Scripts, "--keep replaces nothing") {
  shell("mkdir gates; echo mine >gates/input1.raw");
  CHECK_CONTAINS(grade("right $@; echo said; exit 1", "--case gates --keep .").out,
                 "kept in ./gates-2");
  CHECK(read("gates/input1.raw") == "mine\n");
  CHECK(read("gates-2/log.txt") == "said\n");
  shell("cd gates-2; bfs verify input{1,2,3,4}.raw nodeOutput.raw nextLevelNodes.raw");
}

TEST_CASE_FIXTURE(Scripts, "a program that ignores its command line passes, and is told so") {
  shell("mkdir results");
  for (const auto& [body, remark] : std::initializer_list<std::pair<const char*, const char*>>{
           {"FAULTS=fixed-input-names right $@", "paths given for input1, input2, input3, input4"},
           {"right $1 $2 $3 input4.raw $5 $6", "the path given for input4,"},
           {"FAULTS=fixed-output-names right $@", "wrote nodeOutput.raw and nextLevelNodes.raw"},
           {"right ${@:1:5} results/next_level.txt", "wrote results/next_level.txt, not"}}) {
    const Outcome outcome = grade(body);
    INFO(body, ": ", outcome.out);
    CHECK(outcome.status == 0);
    CHECK(occurrences(outcome.out, "Note: it ignores its command line") == 1);
    CHECK(contains(outcome.out, remark));
  }
  const char* const both = "FAULTS='fixed-input-names fixed-output-names' right $@";
  CHECK(occurrences(grade(both, "--case gates --class").out, "note: it ignores its") == 2);
  CHECK(occurrences(grade(both, "--case gates --output -").out, "it ignores its") == 2);
  CHECK(Json::parse(grade(both, "--case gates --json").out)["remarks"].size() == 2);
  CHECK_CONTAINS(grade("right ${@:1:4} a.txt b.txt").out, "it wrote a.txt and b.txt, not");

  shell("mkdir mine; bfs generate circuit mine/input{1,2,3,4}.raw");
  const std::string elsewhere = grade("right mine/input{1,2,3,4}.raw $5 $6").out;
  CHECK_CONTAINS(elsewhere, "it ignores its command line");
  CHECK(!contains(elsewhere, "likely"));
}

TEST_CASE_FIXTURE(Scripts, "a program gets the paths as --paths asks") {
  const Outcome none =
      grade("right input{1,2,3,4}.raw nodeOutput.txt next_level.txt", "--case gates --paths none");
  CHECK(none.status == 0);
  CHECK(occurrences(none.out, "Note:") == 1);
  CHECK_CONTAINS(none.out, "--paths gave it no paths");
  CHECK(grade("[ $7 = 35 ] && right $3 $4 $5 $6 $2 $1",
              "--case gates --paths nextLevelNodes,nodeOutput,input1,input2,input3,input4,35")
            .out == "pass  gates\nall 1 cases passed\n");
  CHECK(grade("true", "--paths input5").status == 2);
}

TEST_CASE_FIXTURE(Scripts, "--data adds a case, and compares with its solution") {
  add_data();
  const std::string options = "--data lab --case data";
  CHECK_CONTAINS(grade("right $@", options).out, "data            the same as the solution files");
  const Outcome other_parent = grade("FAULTS=backwards right $@", options);
  CHECK(other_parent.status == 0);
  CHECK_CONTAINS(other_parent.out, "only where several parents may win");
  const Json wrong = Json::parse(grade("FAULTS=no-store right $@", options + " --json").out);
  CHECK(wrong["cases"][0]["matches_solution"] == false);
  CHECK(grade("right $@", options + " --output lab/input1.raw").status == 2);

  write("lab/sol_nextLevelNodes.raw", "1\n3\n");
  const Outcome disagrees = grade("right $@", options);
  CHECK(disagrees.status == 0);
  CHECK_CONTAINS(disagrees.err, "lab/sol_nextLevelNodes.raw disagrees with the inputs");
  shell("rm lab/sol*");
  CHECK(grade("right $@", options).out == "pass  data\nall 1 cases passed\n");
}

TEST_CASE_FIXTURE(Scripts, "bad data gets its file, line and cause, and leaves the CSV whole") {
  add_data();
  write("marks.csv", "old");
  const auto error = [&](const std::string& options) {
    const Outcome outcome = grade("right $@", options + " --output marks.csv");
    CHECK(outcome.status == 2);
    return outcome.err;
  };
  write("lab/sol_nodeOutput.raw", "2\n0\n1x\n");
  CHECK_CONTAINS(error("--data lab"), "lab/sol_nodeOutput.raw:3: ");
  write("lab/input4.raw", "1\n99\n");
  CHECK_CONTAINS(error("--data lab"), "lab/input4.raw:2: node 99 is out of range");
  CHECK_CONTAINS(error("--data absent"), "absent: --data takes the folder");
  CHECK_CONTAINS(error("--case data"), "needs --data");
  CHECK(read("marks.csv") == "old");
}

TEST_CASE_FIXTURE(Scripts, "the course's test case passes" * needs_folder("BFS_LAB_DATA")) {
  const Outcome outcome =
      grade("right $@", "--data '" + folder_from("BFS_LAB_DATA").string() + "'");
  CHECK(outcome.out.ends_with("the same as the solution files\nall 13 cases passed\n"));
  CHECK(outcome.err.empty());
}

TEST_CASE_FIXTURE(Scripts, "--shapes grades each shape") {
  add_data();
  const char* const body = "[ $1-$2-$3 != 35-32-64 ] && serial_grid $@";
  const Outcome table =
      grade(body, "--shapes --data lab --case data --case gates --keep kept --output marks.csv");
  CHECK(table.status == 1);
  CHECK_CONTAINS(table.out, "numBlock  blockSize  sharedQueueSize");
  CHECK_CONTAINS(table.out, "on data");
  CHECK(occurrences(table.out, "  pass\n") == 7);
  CHECK_CONTAINS(table.err, "1 of 8 shapes failed");
  CHECK(occurrences(read("marks.csv"), "\n") == 9);
  CHECK(read("marks.csv").ends_with(",35,64,64\n"));
  CHECK(run(*this, "echo kept/*/*").out == "kept/35-32-64/data kept/35-32-64/gates\n");

  const Json json = Json::parse(grade(body, "--shapes --class --case gates --json").out);
  const Json& failed = json["programs"][0]["shapes"][5];
  CHECK(failed["passed"] == false);
  CHECK(failed["queue_capacity"] == 64);
  CHECK(grade(body, "--shapes --paths 1,input1").status == 2);
}

TEST_CASE_FIXTURE(Scripts, "a class gets every finding, in a table and a CSV") {
  add("=good", "right $@");
  add("two, faults", "FAULTS='row-end xnor-as-xor' right $@");
  const Outcome outcome = run(*this,
                              "bfs grade --class --case gates --case row-ends --output marks.csv "
                              "-- =good 'two, faults' ./absent");
  CHECK(outcome.status == 1);
  const std::string csv = read("marks.csv");
  CHECK(csv.starts_with("program,passed,right_outputs,cases,seconds,finding,likely_mistake,"));
  CHECK_CONTAINS(csv, "\n'=good,2,2,2,");
  CHECK_CONTAINS(csv, "\n\"two, faults\",0,0,2,");
  for (const char* part : {"outputs are wrong (gates)", "do not belong (row-ends)", "for XNOR",
                           "one entry too far", "cannot run ./absent"}) {
    CHECK_CONTAINS(csv, part);
    CHECK_CONTAINS(outcome.out, part);
  }
}

TEST_CASE_FIXTURE(Scripts, "--sanitize tells the program's faults from the tool's troubles") {
  add("program", "right $@");
  const auto sanitize = [&](const std::string& log) {
    write("said", "========= COMPUTE-SANITIZER\n" + log);
    add("tools/compute-sanitizer",
        "[ $1 = --version ] || if [ $2 = racecheck ]; then cp said $6; else : >$6; fi");
    return run(*this, "PATH=$PWD/tools:$PATH bfs grade --sanitize --case gates -- ./program");
  };
  const Outcome race = sanitize(
      "========= Error: Race reported between Write access at k+0x10\n"
      "=========     and Read access at k+0x20 [4 hazards]\n========= \n========= Error: Race 2\n");
  CHECK(race.status == 1);
  CHECK(race.out.ends_with(
      "racecheck found in gates: Error: Race reported between Write access at k+0x10 and Read "
      "access at k+0x20 [4 hazards]\n"));
  for (const auto& [log, said] : std::initializer_list<std::pair<const char*, const char*>>{
           {"========= RACECHECK SUMMARY: 0 hazards displayed\n", "found nothing"},
           {"========= Error: Target application terminated before first instrumented API call\n",
            "could not check it in gates: no CUDA call"},
           {"========= Program hit cudaErrorNoDevice (error 100)\n", "could not check it"},
           {"========= Error: Device not supported.\n",
            "could not check it in gates: Error: Device"}}) {
    const Outcome outcome = sanitize(log);
    CHECK(outcome.status == 0);
    CHECK_CONTAINS(outcome.out, said);
  }
  const Outcome absent = run(*this, "PATH=/absent $(command -v bfs) grade --sanitize -- ./program");
  CHECK(absent.status == 2);
  CHECK_CONTAINS(absent.err, "cannot run compute-sanitizer");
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

TEST_SUITE_BEGIN("gpu: no sanitizer");

TEST_CASE_FIXTURE(Scratch, "grade passes every GPU strategy") {
  write("programs",
        "--exact -- global_queuing\n--exact -- block_queuing 35 64 32\n--exact -- bfs scan\n"
        "--exact -- bfs step --device gpu\n--exact --shapes --case overflow -- global_queuing\n");
  const Outcome outcome = run(*this, "xargs -L 1 -P 5 bfs grade <programs");
  INFO(outcome.out);
  CHECK(outcome.status == 0);
  CHECK(!contains(outcome.out, "ote:"));
}

TEST_CASE_FIXTURE(Scratch, "--sanitize finds what the outputs do not show") {
  run(*this,
      "grade() { FAULTS=$1 bfs grade --sanitize --case few-finds -- kernels $2 >out-$1; }; "
      "grade none block & grade no-first-barrier block & grade no-guard per-node & wait");
  CHECK_CONTAINS(read("out-none"), "compute-sanitizer found nothing");
  CHECK_CONTAINS(read("out-no-first-barrier"), "racecheck found in few-finds: ");
  CHECK_CONTAINS(read("out-no-guard"), "memcheck found in few-finds: Invalid __global__ read");
}

TEST_CASE_FIXTURE(Scripts, "a CUDA program that checks no error is told that it found no GPU") {
  for (const char* body : {"kernels block $@", "FAULTS=managed kernels strided $@",
                           "FAULTS=checks-errors kernels block $@"}) {
    const std::string out = grade(body).out;
    INFO(body, ": ", out);
    CHECK(contains(out, "and 1 more: it found no GPU"));
    CHECK(occurrences(out, "\nIn ") == 1);
    CHECK(!contains(out, "likely"));
  }
  CHECK_CONTAINS(grade("kernels").out, "usage message");
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
