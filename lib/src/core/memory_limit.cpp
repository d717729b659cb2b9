#include "core/memory_limit.hpp"

#include <sys/resource.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

namespace bfs {
namespace {

std::uint64_t find_memory_limit() {
  std::uint64_t limit = std::numeric_limits<std::uint64_t>::max();
  if (struct sysinfo machine{}; ::sysinfo(&machine) == 0) {
    limit = (std::uint64_t{machine.totalram} + machine.totalswap) * machine.mem_unit;
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit shell{}; ::getrlimit(resource, &shell) == 0) {
      limit = std::min<std::uint64_t>(limit, shell.rlim_cur);
    }
  }
  const auto apply = [&](const std::string& path) {
    if (std::uint64_t bytes = 0; std::ifstream(path) >> bytes) limit = std::min(limit, bytes);
  };
  apply("/sys/fs/cgroup/memory.max");
  apply("/sys/fs/cgroup/memory/memory.limit_in_bytes");
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (line.starts_with("0::")) apply("/sys/fs/cgroup" + line.substr(3) + "/memory.max");
  }
  return limit;
}

}  // namespace

std::uint64_t memory_limit() {
  static const std::uint64_t limit = find_memory_limit();
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  return std::min<std::uint64_t>(limit, 1 << 20);  // or a few digits buy a graph of gigabytes
#else
  return limit;
#endif
}

}  // namespace bfs
