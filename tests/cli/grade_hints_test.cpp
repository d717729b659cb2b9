// Each faulty program must get the hints that are listed for it, and no other.

#include <algorithm>
#include <sstream>

#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

constexpr const char* kStride = "a missing grid-stride loop";
constexpr const char* kShare = "a share of the frontier is rounded down";
constexpr const char* kSwapped = "the output files are swapped";
constexpr const char* kOutputCount = "a missing count line: nodeOutput";
constexpr const char* kLevelCount = "a missing count line: nextLevelNodes";
constexpr const char* kRowEnd = "one entry too far";
constexpr const char* kXnor = "a wrong truth table for XNOR (gate 5)";
constexpr const char* kOverflow = "a queue holds 32 finds";
constexpr const char* kCapacity = "capacity instead of its fill";
constexpr const char* kRace = "not one atomic operation";
constexpr const char* kNotStored = "outputs are never stored";
constexpr const char* kFixedSizes = "fixed to the course's data";

// Under ASan a submission takes five times as long, and a sample runs nearly all of the code.
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t kRowStep = 5;
#else
constexpr std::size_t kRowStep = 1;
#endif

struct Submission {
  std::string program;
  std::string faults;  ///< none for a right one
  std::vector<std::string> hints;
  std::string options{};
};

std::vector<std::string> hints_in(const std::string& report) {
  std::vector<std::string> hints;
  std::istringstream lines(report);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("  likely: ")) hints.push_back(line);
  }
  return hints;
}

void check_hints(const std::vector<Submission>& submissions) {
  const Scratch folder;
  std::string jobs;
  for (std::size_t i = 0; i < submissions.size(); i += kRowStep) {
    const Submission& one = submissions[i];
    jobs += "FAULTS='" + one.faults + "' bfs grade --timeout 60 " + one.options + " -- " +
            one.program + " >../" + std::to_string(i) + " 2>&1; echo status $? >>../" +
            std::to_string(i) + '\n';
  }
  folder.write("jobs", jobs);
  run(folder,
      R"sh(mkdir empty && cd empty && xargs -d '\n' -n 1 -P "$(nproc)" bash -c <../jobs)sh");
  for (std::size_t i = 0; i < submissions.size(); i += kRowStep) {
    const Submission& one = submissions[i];
    const std::string report = folder.read(std::to_string(i));
    INFO(one.program, " with '", one.faults, "':\n", report);
    CHECK(report.ends_with(one.faults.empty() ? "status 0\n" : "status 1\n"));
    CHECK(!contains(report, "Note:"));
    CHECK(!contains(report, "no GPU"));
    CHECK(hints_in(report).size() == one.hints.size());
    for (const std::string& hint : one.hints) CHECK(contains(report, hint));
  }
}

TEST_CASE("grade names the fault of a program in C") {
  check_hints({
      {"plain_loop", "", {}, "--exact"},
      {"serial_grid", "", {}},
      {"plain_loop", "xnor-as-xor", {kXnor}},
      {"plain_loop", "bitwise-not", {"table for NAND (gate 2) and NOR (gate 3)"}, "--case gates"},
      {"plain_loop", "parent-gate", {"the parent's gate"}, "--case gates"},
      {"plain_loop", "parent-input", {"input instead of its own"}, "--case gates"},
      {"plain_loop", "input-as-signal", {"instead of the parent's output"}, "--case gates"},
      {"plain_loop", "no-store", {kNotStored}},
      {"plain_loop", "count-by-value", {"count is never raised"}},
      {"plain_loop", "no-test", {"the visited test is missing"}},
      {"plain_loop", "marks-parent", {"never marked as visited"}},
      {"plain_loop", "flags-unread", {"the visited flags of input3"}},
      {"plain_loop", "short-length", {"a row's length or an offset is cut"}},
      {"plain_loop", "short-ids", {"node ids are cut"}},
      {"plain_loop", "backwards", {"atomicMin"}, "--exact --case contested"},
      {"plain_loop", "swapped", {kSwapped}},
      {"plain_loop", "no-level-count", {kLevelCount}},
      {"serial_grid", "no-stride", {"grid-stride loop: only the first 2240"}},
      {"serial_grid 7 48 32", "no-stride", {kStride}, "--case prime-frontier"},
      {"serial_grid", "chunks rounds-down", {"rounded down: its size is divided by 2240"}},
      {"serial_grid 25 32 32", "chunks rounds-down at-least-one", {kShare}},
      {"serial_grid", "no-stride grid-rounds-down", {"rounded down: its size is divided by 64"}},
      {"serial_grid", "loses-overflow", {kOverflow}},
      {"serial_grid", "flushes-capacity", {kCapacity}},
      {"fixed_arrays", "writes-all-nodes", {kFixedSizes}},
      {"fixed_arrays", "writes-course-count", {kFixedSizes}},
      {"fixed_arrays", "demands-course-size", {"It is right on a circuit of those sizes"}},
  });
}

TEST_CASE("grade names both faults of a program that has two") {
  check_hints({
      {"plain_loop", "row-end xnor-as-xor", {kRowEnd, kXnor}},
      {"plain_loop", "no-output-count no-level-count", {kOutputCount, kLevelCount}},
      {"plain_loop", "swapped no-output-count", {kSwapped, kOutputCount}},
      {"serial_grid", "no-stride swapped", {kStride, kSwapped}},
      {"serial_grid", "no-stride loses-overflow", {kStride, kOverflow}},
      {"serial_grid", "chunks rounds-down nor-as-nand", {kShare, "table for NOR (gate 3)"}},
      {"serial_grid", "flushes-capacity no-level-count", {kCapacity, kLevelCount}},
  });
}

TEST_CASE("a fault that only looks like a known one gets no hint of that") {
  check_hints({
      {"plain_loop", "skips-last", {}},
      {"plain_loop", "room-for-50000", {"only the first 50000 frontier nodes are expanded, as if"}},
      {"plain_loop", "room-for-4096", {"only the first 4096 frontier nodes are expanded, as if"}},
      {"plain_loop", "two-rows", {}, "--case row-ends"},
      {"plain_loop", "own-output", {}, "--case gates"},
      {"plain_loop", "row-limit", {}},
      {"plain_loop", "row-short", {}, "--case row-ends"},
      {"plain_loop", "skips-first", {}, "--case prime-frontier"},
      {"plain_loop", "index-as-node", {}, "--case gates"},
      {"plain_loop", "aborts-when-empty", {}, "--case empty-frontier"},
      {"plain_loop", "short-count no-store", {kNotStored}, "--case hub"},
      {"plain_loop", "short-count", {}},
      {"plain_loop", "rows-from-one", {}},
      {"plain_loop", "last-row-missing", {}},
      {"serial_grid", "stride-too-long", {}},
      {"serial_grid", "stops-when-full", {}},
      {"serial_grid", "flushes-twice", {}},
      {"serial_grid", "count-not-reset", {}},
      {"serial_grid 25 32 64", "flushes-one-each", {}},
  });
}

TEST_SUITE_BEGIN("gpu: no sanitizer");

TEST_CASE("grade names the faults of a program in CUDA, and no others") {
  check_hints({
      {"kernels block", "", {}, "--case contested --case overflow"},
      {"kernels strided", "no-stride", {kStride}, "--case large-frontier"},
      {"kernels chunked", "rounds-down managed", {kShare}, "--case prime-frontier"},
      {"kernels per-node", "rounds-down", {kShare}, "--case prime-frontier"},
      {"kernels strided", "plain-test", {kRace}, "--case contested"},
      {"kernels strided", "no-copy-back", {kNotStored}, "--case gates"},
      {"kernels block", "flushes-capacity", {kCapacity}, "--case few-finds"},
      {"kernels block", "loses-overflow", {kOverflow}, "--case overflow"},
      {"kernels block", "no-barrier", {"a barrier is missing"}, "--case uneven-rows"},
      {"kernels per-node", "row-end xnor-as-xor", {kRowEnd, kXnor}, "--case gates --case row-ends"},
      {"kernels block", "plain-test no-stride", {kRace, kStride}, "--case contested"},
      {"kernels block", "returns-early", {}, "--case few-finds"},
      {"kernels strided", "plain-count", {}, "--case overflow"},
      {"kernels strided", "copies-bytes", {}, "--case gates"},
  });
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
