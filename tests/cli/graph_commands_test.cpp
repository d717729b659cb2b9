#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include <sstream>

#include "support/circuits.hpp"
#include "support/expected_searches.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

struct Roads : Scratch {
  Roads() { write("g", "10 20\n10 30\n20 50\n30 40\n50 60\n40 60\n70 10\n"); }

  [[nodiscard]] std::string csv(const std::string& options) const {
    const Outcome outcome = run(*this, "bfs run g --output - " + options);
    CHECK(outcome.status == 0);
    return replace_all(outcome.out, "\n", " ");
  }
};

TEST_CASE_FIXTURE(Roads, "run writes depths and parents in the file's ids") {
  CHECK(csv("--source 10") == "node,depth,parent 10,0,10 20,1,10 30,1,10 40,2,30 50,2,20 60,3,40 ");
  CHECK(csv("--source 10 --max-depth 0 --threads 3") == "node,depth,parent 10,0,10 ");
  CHECK(csv("--source 10 --target 20") == "node,depth,parent 10,0,10 20,1,10 30,1,10 ");
  CHECK(csv("--source 50,40") == "node,depth,parent 40,0,40 50,0,50 60,1,40 ");
  CHECK(csv("--source 20 --reverse") == "node,depth,parent 10,1,20 20,0,20 70,2,10 ");
  CHECK(csv("--source 20 --undirected --max-depth 1") ==
        "node,depth,parent 10,1,20 20,0,20 50,1,20 ");
}

TEST_CASE_FIXTURE(Roads, "run says what it assumed and found") {
  const std::string summary = run(*this, "gzip <g | bfs run - --target 60").out;
  for (const char* part : {"directed (assumed", "10 (no --source given", "6 nodes in 4 levels",
                           "levels     1 2 2 1", "10 -> 30 -> 40 -> 60", "read ", "search "}) {
    CHECK_CONTAINS(summary, part);
  }
  CHECK_CONTAINS(run(*this, "bfs generate mesh 20 m.sg && bfs run m.sg --source 0").out,
                 "1 3 6 10 15 21 28 36 ... ");
  CHECK_CONTAINS(run(*this, "bfs run g --json | tr -d ' \n'").out,
                 R"("reached":6,"level_sizes":[1,2,2,1])");
}

TEST_CASE_FIXTURE(Roads, "run's exit status tells the failures apart") {
  CHECK(run(*this, "bfs run g --source 10 --target 70").status == 1);
  CHECK(run(*this, "bfs run g --source 10 --target 60 --max-depth 2").status == 1);
  for (const std::string options :
       {"", "g --source 11", "g --source 10,", "g --source 4294967306", "g --target x",
        "g --output g", "g --output - --json", "g --max-depth -1", "missing"}) {
    CAPTURE(options);
    CHECK(run(*this, "bfs run " + options).status == 2);
  }
  CHECK(run(*this, std::string(kNoGpu) + "bfs run g --device gpu").status == 3);
}

TEST_CASE_FIXTURE(Scratch, "run takes negative ids, names with commas and empty graphs") {
  CHECK_CONTAINS(run(*this, "echo -5 -7 | bfs run - --source -5 --target -7").out, "-5 -> -7");
  write("names", "from,to\n\"a,b\",=1+1\n=1+1,@c\n");
  CHECK(run(*this, "bfs run names --source a,b --output -").out ==
        "node,depth,parent\n\"a,b\",0,\"a,b\"\n'=1+1,1,\"a,b\"\n'@c,2,'=1+1\n");
  CHECK_CONTAINS(run(*this, "echo p sp 0 0 | bfs run -").out, "0 nodes in 0 levels");
}

TEST_CASE_FIXTURE(Scratch, "run on a circuit adds the outputs") {
  SmallLab().write(*this);
  CHECK(run(*this, "bfs run --circuit in1 in2 in3 in4 --output -").out ==
        "node,depth,parent,output\n0,0,0,0\n1,0,1,1\n2,1,0,1\n3,1,0,1\n4,2,2,0\n");
  CHECK(run(*this, "bfs run --circuit in1 in2 in3 in4 --source 1 --output -").out ==
        "node,depth,parent,output\n1,0,1,1\n2,1,1,0\n4,2,2,1\n");
}

TEST_CASE_FIXTURE(Roads, "info describes a graph") {
  const Outcome outcome = run(*this, "(cat g; echo 10 10; echo 10 20) | bfs info -");
  for (const char* part : {"edge list", "nodes      7", "arcs       7", "1 loops, 1 repeats",
                           "on the GPU", "2-3           1 "}) {
    CHECK_CONTAINS(outcome.out, part);
  }
  CHECK(outcome.err.empty());
  CHECK_CONTAINS(run(*this, "bfs info g --json").out, R"("nodes": 7)");
}

TEST_CASE_FIXTURE(Roads, "a converted graph gives the same search") {
  const std::string expected = csv("--source 10");
  CHECK(run(*this, "bfs convert g g").status == 2);
  CHECK(run(*this, "bfs convert g h.sg && bfs convert h.sg g --to mtx").status == 0);
  CHECK(csv("--source 10") == expected);
}

TEST_CASE_FIXTURE(Scratch, "a graph that does not fit the disk leaves the earlier file") {
  write("k.sg", "earlier");
  CHECK(run(*this, "ulimit -f 8; bfs generate kron 10 k.sg").status == 2);
  CHECK(read("k.sg") == "earlier");
  CHECK(names().size() == 1);
}

#ifndef __SANITIZE_ADDRESS__  // ASan cannot start under a cap on address space
TEST_CASE_FIXTURE(Scratch, "too little memory is a message") {
  const std::string capped = std::string(kNoGpu) + "ulimit -v 1000000; ";
  CHECK_CONTAINS(run(*this, capped + "echo p sp 900000000 0 | bfs run -").err, "bytes of memory");
  const Outcome outcome = run(*this, capped + "bfs generate uniform 26 u.sg --device cpu");
  CHECK(outcome.status == 2);
  CHECK_CONTAINS(outcome.err, "out of memory");
}

TEST_CASE_FIXTURE(Scratch, "a search goes on without the threads that cannot start") {
  REQUIRE(run(*this, "bfs generate mesh 50 m.sg").status == 0);
  const std::string search = " bfs run m.sg --source 0 --target 124999 --threads ";
  CHECK(run(*this, "ulimit -v 1000000 -s 8192;" + search + "1000").status == 0);
  CHECK(run(*this, "ulimit -v 1000000 -s 2000000;" + search + "2").status == 0);
}
#endif

TEST_CASE_FIXTURE(Roads, "--gpu asks for a card, unless --device says the CPU") {
  CHECK(run(*this, "bfs run g --gpu 99").status == 3);
  CHECK(run(*this, "bfs run g --gpu 99 --device cpu").status == 0);
  CHECK(run(*this, "bfs run g --gpu first").status == 2);
}

TEST_CASE_FIXTURE(Roads, "bench run checks generated and given graphs") {
  const Outcome outcome = run(*this, "bfs bench run kron:10 g --reference --json out.json");
  CHECK(outcome.status == 0);
  CHECK_CONTAINS(outcome.out, "8 sources, all exact");
  const auto graph = nlohmann::json::parse(read("out.json"))["graphs"][0];
  CHECK(graph["name"] == "kron:10");
  const auto slowest =
      std::ranges::max(graph["searches"].get<std::vector<nlohmann::json>>(), {},
                       [](const nlohmann::json& one) { return one["ms"].get<double>(); });
  CHECK(graph["slowest_ms"] == slowest["ms"]);
  CHECK(graph["slowest_source"] == slowest["source"]);
  CHECK_CONTAINS(outcome.out, "(from " + slowest["source"].get<std::string>() + ")");
}

TEST_CASE_FIXTURE(Scratch, "Graph500's report counts every drawn edge of the root's component") {
  REQUIRE(run(*this, "bfs bench run kron:8 --edge-factor 400 --device cpu --graph500 --json out")
              .status == 0);
  const auto graph = nlohmann::json::parse(read("out"))["graphs"][0];
  std::set<std::string> roots;
  std::vector<double> times;
  for (const auto& search : graph["searches"]) {
    roots.insert(search["source"].get<std::string>());
    times.push_back(search["ms"].get<double>() / 1000);
  }
  std::ranges::sort(times);
  REQUIRE(roots.size() == 64);
  const auto& report = graph["graph500"];
  CHECK(report["bfs_min_nedge"] == 400 << 8);  // so dense a graph is connected
  CHECK(report["bfs_firstquartile_time"] == (times[15] + times[16]) / 2);
  CHECK(report["bfs_thirdquartile_time"] == (times[47] + times[48]) / 2);
  CHECK(report["bfs_harmonic_mean_TEPS"].get<double>() ==
        doctest::Approx((400 << 8) / report["bfs_mean_time"].get<double>()));
  CHECK_CONTAINS(run(*this, "bfs bench run maze:9 --graph500").err, "is for kron:SCALE");
}

TEST_CASE_FIXTURE(Roads, "a size that is none is refused") {
  for (const std::string size : {"0", "-1G", "8X", "G", "nan", "1e30"}) {
    CHECK_CONTAINS(run(*this, "bfs run g --gpu-memory=" + size).err, "expected a size");
  }
  CHECK(run(*this, "bfs run g --gpu-memory '1.5 GiB'").status == 0);
}

TEST_CASE("the public graphs give their expected results" * needs_folder("BFS_GRAPHS")) {
  const Scratch folder;
  std::filesystem::create_directory_symlink(folder_from("BFS_GRAPHS"), folder.path("graphs"));
  const auto rows = rows_of_tsv<6>(folder.read("graphs/expected.tsv"));
  for (const auto& cells : rows) {
    INFO(cells[0], " ", cells[1]);
    const auto& [file, flags, source, reached, max_depth, depth_sum] = cells;
    const Outcome outcome =
        sum_up_search(folder, "graphs/" + file + " " + flags + " --source " + source);
    CHECK(outcome.status == (reached == "refuse" ? 2 : 0));
    if (reached != "refuse")
      CHECK(outcome.out == reached + " " + max_depth + " " + depth_sum + "\n");
  }
  CHECK(rows.size() >= 18);
}

TEST_SUITE_BEGIN("gpu: no sanitizer");

TEST_CASE_FIXTURE(Roads, "--gpu runs on that card") {
  CHECK(csv("--gpu 0") == csv("--device cpu"));
  CHECK_FALSE(contains(run(*this, "bfs run g --gpu 0").out, "CPU"));
}

TEST_CASE_FIXTURE(Scratch, "auto says why it passes over an unusable GPU") {
  const Outcome outcome =
      run(*this,
          "OMP_NUM_THREADS=1 CUDA_FORCE_PTX_JIT=1 CUDA_DISABLE_PTX_JIT=1 "  // one core repays a GPU
          "bfs generate uniform 20 /dev/null --to sg");
  CHECK(outcome.status == 0);
  CHECK_CONTAINS(outcome.err, "no usable GPU: ");
  CHECK_CONTAINS(outcome.err, "using the CPU");
}

TEST_CASE_FIXTURE(Scratch, "bench build checks its graph") {
  CHECK_CONTAINS(run(*this, "bfs bench build kron:12 --directed").out, "equal to the CPU's graph");
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
