// bfs-mpi against bfs, on this machine alone.

#include <array>
#include <nlohmann/json.hpp>
#include <random>

#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

constexpr std::array kRanks{1U, 2U, 3U, 5U};

/// Open MPI's settings for more ranks than cores, over shared memory, in a container too.
std::string mpirun(unsigned ranks) {
  return "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1 "
         "OMPI_MCA_btl=self,vader OMPI_MCA_btl_vader_single_copy_mechanism=none "
         "timeout 120 mpirun --oversubscribe --bind-to none --quiet -n " +
         std::to_string(ranks) + ' ';
}

struct Ranks : Scratch {
  void make(const std::string& command) const { REQUIRE(run(*this, command).status == 0); }

  /// Both must write the same bytes to `out`, and end alike.
  void check_same(unsigned ranks, const std::string& job, const std::string& more = "") const {
    const Outcome alone = run(*this, "rm -f out; bfs " + job);
    const std::string expected = read("out");
    const Outcome shared = run(*this, "rm out; " + mpirun(ranks) + "bfs-mpi " + job + more);
    INFO(ranks, " ranks: ", job, more, '\n', shared.err);
    CHECK(shared.status == alone.status);
    CHECK((read("out") == expected));
    if (!contains(job, "--json")) return;
    auto ours = nlohmann::json::parse(shared.out);
    const auto theirs = nlohmann::json::parse(alone.out);
    CHECK(ours["ranks"] == ranks);
    for (const auto& field : theirs.items()) {
      const std::string& key = field.key();
      if (key == "ms" || key == "method" || contains(key, "device") || contains(key, "bytes"))
        continue;
      CHECK(ours[key] == field.value());
    }
  }

  void check_seeded_run(unsigned ranks, unsigned seed, const std::string& more) const {
    constexpr std::array kGraphs{"kron 15", "maze 70", "web 14", "lollipop 14",
                                 "star 17", "tree 14", "mesh 24"};
    std::mt19937 random(seed);
    const auto maybe = [&](const std::string& words) { return random() % 3 == 0 ? words : ""; };
    const auto node = [&] { return std::to_string(random() % 4096); };
    std::string recipe = kGraphs.at(seed % kGraphs.size());
    recipe += maybe(" --directed");
    make("bfs generate " + recipe + maybe(" --shuffle") + " g.sg --device cpu");
    std::string job = "run g.sg --json --output out --nearest-source";
    for (int i = 0; i < 3; ++i) job += maybe(" --source " + node());
    job += maybe(" --target " + node());
    job += maybe(" --max-depth " + std::to_string(random() % 9));
    job += maybe(" --reverse");
    job += maybe(" --undirected");
    CAPTURE(recipe);
    check_same(ranks, job, more);
  }

  void check_batches(unsigned ranks, const std::string& more) const {
    make("bfs generate kron 12 g.sg; seq 0 69999 | awk '{print $1 % 4096, $1 * 7 % 4093}' >pairs");
    for (const std::string job :
         {"centrality g.sg", "centrality g.sg --max-depth 2 --top 9",
          "distances g.sg --sample 3 --max-depth 2", "betweenness g.sg --edges --sample 100",
          "paths g.sg --pairs pairs", "paths g.sg --pairs pairs --paths"}) {
      check_same(ranks, job + " --json --output out", more);
    }
  }

  void check_one_message(const std::string& job, const std::string& message, int status = 2) const {
    write("kept", "as it was");
    const Outcome outcome = run(*this, mpirun(3) + job);
    INFO(job, '\n', outcome.err);
    CHECK(outcome.status == status);
    CHECK_CONTAINS(outcome.err, message);
    CHECK(outcome.err.find(message) == outcome.err.rfind(message));
    CHECK(read("kept") == "as it was");
  }
};

TEST_CASE_FIXTURE(Ranks, "any number of ranks write what one process writes") {
  for (unsigned seed = 0; seed < 56; ++seed) {
    check_seeded_run(kRanks.at(seed % kRanks.size()), seed,
                     seed % 3 == 0 ? " --device cpu --threads 2" : " --device cpu");
  }
}

TEST_CASE_FIXTURE(Ranks, "ids files, fewer nodes than ranks, and rows in no order") {
  write("names.csv", "source,target\n=ann,bob\nbob,\"c, y\"\n");
  make(
      "bfs convert names.csv names.sg; seq 7 3 9000 | awk '{print $1, $1 * 2}' | bfs convert - "
      "wide.sg");
  write("none.csv", "source,target\n");
  make("bfs convert none.csv none.sg");
  using namespace std::string_literals;
  const auto count = [](char value) { return value + "\0\0\0\0\0\0\0"s; };
  write("loose.sg", '\0' + count(4) + count(2) + count(0) + count(2) + count(4) +
                        "\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0"s);
  for (const std::string job : {"names.sg --source 'c, y' --reverse --target =ann",
                                "wide.sg --source 14,7 --undirected", "none.sg", "loose.sg"}) {
    check_same(5, "run " + job + " --json --output out");
  }
}

TEST_CASE_FIXTURE(Ranks, "ranks generate the same file, and their searches pass the check") {
  for (const unsigned ranks : kRanks) {
    check_same(ranks,
               "generate kron 16 out --to sg" + std::string(ranks == 3 ? " --directed" : ""));
  }
  check_same(5, "generate maze 2 out --to sg --shuffle");
  for (const std::string how :
       {"kron:12 --graph500", "chip:12 uniform:12 --directed --direction bottom-up",
        "social:14 --direction top-down"}) {
    const std::string job = " bench run --device cpu --json out " + how;
    const auto counts = [&](const std::string& program) {
      make(program + job);
      auto searches = nlohmann::json::parse(read("out"))["graphs"][0]["searches"];
      for (auto& search : searches) search.erase("ms");
      return searches;
    };
    CHECK(counts(mpirun(3) + "bfs-mpi") == counts("bfs"));
  }
}

TEST_CASE_FIXTURE(Ranks, "ranks share the queries of a batch") {
  for (const unsigned ranks : kRanks) check_batches(ranks, " --device cpu");
  make("bfs generate maze 400 deep.sg");
  check_same(2, "distances deep.sg --sample 2000 --max-depth 3 --output out");  // in several rounds
}

TEST_CASE_FIXTURE(Ranks, "a bad file or option gives one message") {
  make("bfs generate kron 12 g.sg; bfs convert g.sg g.el; head -c 99999 g.sg >cut.sg");
  std::string damaged = read("g.sg");
  damaged.back() = 0x7F;  // which only the last rank reads
  write("damaged.sg", damaged);
  write("other.sg", read("g.sg"));
  write("other.sg.ids", "bfs-ids 1\ngraph 1 0 0\nrange 1\n");
  for (const auto& [job, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {"run g.el", "bfs convert"},
           {"run missing.sg", "cannot read"},
           {"run cut.sg", "truncated"},
           {"run damaged.sg", "is damaged: neighbor"},
           {"run other.sg", "written for another graph"},
           {"run g.sg --source 4096", "not in the graph"},
           {"run g.sg --depth 3", "not expected"},
           {"paths g.sg --pairs -", "cannot be pipes"}}) {
    check_one_message("bfs-mpi " + job + " --output kept", message);
  }
  check_one_message("bfs-mpi run g.sg --output no/folder", "cannot write");
  check_one_message("bfs-mpi run g.sg --output /dev/full", "cannot write");
  check_one_message("bfs-mpi generate kron 9 kept", "only .sg");
  check_one_message("bfs-mpi run g.sg --target 5 --max-depth 0", "there is no path", 1);
}

TEST_CASE_FIXTURE(Ranks, "a rank that dies or runs out of memory ends the job") {
  const std::string generate = "bfs-mpi generate uniform 23 kept --to sg";
  check_one_message(generate + " : -n 1 prlimit --data=200000000 " + generate, "out of memory");

  make("seq 9000000 | awk '{print $1 - 1, $1}' | bfs convert - long.sg");
  const std::vector<std::string> before = names();
  const std::string search = "bfs-mpi run long.sg --source 0 --device cpu --output kept";
  const Outcome killed = run(*this, mpirun(2) + search + " : -n 1 timeout -s KILL 2 " + search);
  CHECK(killed.status == 128 + 9);
  CHECK(read("kept") == "as it was");
  CHECK(names() == before);
}

TEST_SUITE_BEGIN("gpu: no sanitizer");

TEST_CASE_FIXTURE(Ranks, "ranks that share a card are exact") {
  for (unsigned seed = 0; seed < 12; ++seed)
    check_seeded_run(1U << seed % 3, seed, " --device gpu");
  check_batches(2, " --device gpu");
  make("bfs generate kron 18 g.sg; bfs generate star 4 tiny.sg");
  make("bfs generate star 12 star.sg --directed");  // a rank has arcs of only one direction
  check_same(2, "run star.sg --json --output out", " --device gpu");
  check_same(4, "run tiny.sg --json --output out", " --device gpu");
  check_same(2, "run g.sg --json --output out", " --device gpu --gpu-memory 12M");
  const std::string job = "run g.sg --output out";
  check_same(1, job, " --device gpu : -n 1 bfs-mpi " + job + " --device cpu");
  make(mpirun(4) +
       "bfs-mpi bench run kron:16 web:15 --directed --device gpu --direction bottom-up");
  for (const std::string direction : {"auto", "top-down", "bottom-up"}) {
    make(mpirun(2) + "bfs-mpi bench run kron:18 lollipop:14 star:16 --device gpu --direction " +
         direction);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
