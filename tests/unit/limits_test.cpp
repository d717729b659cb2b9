#include "base/limits.hpp"

#include "base/threads.hpp"
#include "support/files.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

struct Groups : Scratch {
  void set(const std::string& group, const std::string& name, const std::string& value) const {
    std::filesystem::create_directories(path(group));
    write(group + "/" + name, value + "\n");
  }
  [[nodiscard]] Limits limits(const std::string& membership) const {
    return cgroup_limits(write("membership", membership), path());
  }
};

TEST_CASE_FIXTURE(Groups, "the tightest limit of any parent cgroup holds") {
  set("slurm/job", "memory.max", "4096");
  set("slurm/job", "cpu.max", "max 100000");
  set("slurm", "memory.max", "9000");
  set("slurm", "cpu.max", "250000 100000");
  set("slurm/job/task", "memory.max", "max");
  set("other", "memory.max", "1");
  CHECK(limits("0::/slurm/job/task\n").memory_bytes == 4096);
  CHECK(limits("0::/slurm/job/task\n").cpus == 3);
  CHECK(limits("0::/\n").memory_bytes == Limits().memory_bytes);
  CHECK(limits("0::/\n").cpus == Limits().cpus);
}

TEST_CASE_FIXTURE(Groups, "version 1 cgroups count too, also where a container hides the path") {
  set("memory/job", "memory.limit_in_bytes", "777");
  set("cpu,cpuacct", "cpu.cfs_quota_us", "50000");
  set("cpu,cpuacct", "cpu.cfs_period_us", "100000");
  set("cpu,cpuacct/docker", "cpu.cfs_quota_us", "-1");
  set("cpu,cpuacct/docker", "cpu.cfs_period_us", "100000");
  const Limits found = limits("4:memory:/job/step\n2:cpu,cpuacct:/docker/abc\n0::/\n");
  CHECK(found.memory_bytes == 777);
  CHECK(found.cpus == 1);
}

TEST_CASE("a thread scope ends with its block") {
  const unsigned before = thread_count();
  {
    const ThreadScope many(before + 5);
    const auto large = ThreadScope::for_job(1 << 30);
    CHECK(thread_count() == before + 5);
    const auto small = ThreadScope::for_job(1000);
    CHECK(thread_count() == 1);
  }
  CHECK(thread_count() == before);
}

}  // namespace
}  // namespace bfs::test
