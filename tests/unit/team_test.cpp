#include <sys/wait.h>
#include <unistd.h>

#include <future>
#include <random>
#include <set>
#include <thread>

#include "base/parallel.hpp"
#include "bfs/error.hpp"
#include "bfs/graph_file.hpp"
#include "bfs/search.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

bool runs_each_worker_once(unsigned workers) {
  std::vector<int> calls(workers);
  in_parallel(workers, [&](unsigned worker) { ++calls[worker]; });
  return calls == std::vector<int>(workers, 1);
}

TEST_CASE("each worker runs once, in teams of any size and from several threads") {
  const auto many_loops = [](unsigned seed) {
    std::mt19937 random(seed);
    bool is_right = true;
    for (int loop = 0; loop < 3000; ++loop) {
      is_right = runs_each_worker_once(static_cast<unsigned>(1 + random() % 6)) && is_right;
      if (loop % 1000 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(8));
    }
    return is_right;
  };
  std::future<bool> other = std::async(std::launch::async, many_loops, 1);
  CHECK(many_loops(2));
  CHECK(other.get());
}

TEST_CASE("helpers wake up for work, and wake the caller when it is done") {
  CHECK(runs_each_worker_once(2));
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  std::promise<void> started;
  bool has_ended = false;
  in_parallel(2, [&](unsigned worker) {
    if (worker == 0) {
      started.get_future().wait();
      return;
    }
    started.set_value();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    has_ended = true;
  });
  CHECK(has_ended);
}

TEST_CASE("a loop may throw, or hold another") {
  const auto fail = [](unsigned worker) {
    if (worker == 2) throw InputError("cause");
  };
  CHECK_THROWS_AS(in_parallel(4, fail), InputError);
  std::atomic<int> right = 0;
  in_parallel(3, [&](unsigned /*worker*/) { right += runs_each_worker_once(3) ? 1 : 0; });
  CHECK(right == 3);
}

TEST_CASE("a forked child runs loops of its own") {
  CHECK(runs_each_worker_once(3));
  const pid_t child = fork();
  if (child == 0) _exit(runs_each_worker_once(3) ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
}

TEST_CASE_FIXTURE(Scratch, "a small graph is read and searched with no thread") {
  const auto threads = [] {
    const std::filesystem::directory_iterator tasks("/proc/self/task");
    return std::set<std::filesystem::path>(begin(tasks), end(tasks));
  };
  const auto starts_threads = [&](const std::string& size) {
    REQUIRE(run(*this, "bfs generate uniform " + size + " u.el").status == 0);
    const auto in_new_thread = [&] {  // which has no team yet
      const auto before = threads();
      const ThreadScope two(2);
      Searcher(read_graph(path("u.el"), {.undirected = true}).graph, {.device = Device::cpu})
          .search({.sources = {0}});
      return !std::ranges::includes(before, threads());
    };
    return std::async(std::launch::async, in_new_thread).get();
  };
  CHECK_FALSE(starts_threads("12"));
  CHECK(starts_threads("15"));
}

}  // namespace
}  // namespace bfs::test
