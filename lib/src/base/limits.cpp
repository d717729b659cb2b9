#include "base/limits.hpp"

#include <sys/resource.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <fstream>

#include "base/arithmetic.hpp"

namespace bfs {
namespace {

/// A file that is missing, or says "max" or -1, sets no limit.
void apply_group(const std::string& folder, Limits& limits) {
  for (const char* name : {"/memory.max", "/memory.limit_in_bytes"}) {
    if (std::uint64_t bytes = 0; std::ifstream(folder + name) >> bytes) {
      limits.memory_bytes = std::min(limits.memory_bytes, bytes);
    }
  }
  std::int64_t quota = 0;
  std::int64_t period = 0;
  std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
  std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  std::ifstream(folder + "/cpu.max") >> quota >> period;
  if (quota > 0 && period > 0) {
    limits.cpus =
        static_cast<unsigned>(std::min<std::int64_t>(limits.cpus, ceil_div(quota, period)));
  }
}

Limits find_limits() {
  Limits limits = cgroup_limits();
  const auto cap_memory = [&](std::uint64_t bytes) {
    limits.memory_bytes = std::min(limits.memory_bytes, bytes);
  };
  if (struct sysinfo machine{}; ::sysinfo(&machine) == 0) {
    cap_memory((std::uint64_t{machine.totalram} + machine.totalswap) * machine.mem_unit);
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit shell{}; ::getrlimit(resource, &shell) == 0) cap_memory(shell.rlim_cur);
  }
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  cap_memory(1 << 20);  // or a few digits buy a graph of gigabytes
#endif
  return limits;
}

}  // namespace

Limits cgroup_limits(const std::string& membership, const std::string& mount) {
  Limits limits;
  std::ifstream groups(membership);
  // Each line is "number:controllers:path". Version 2 names no controller.
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    std::string root = mount;
    root.append("/").append(controllers);
    for (; path.starts_with('/'); path.resize(path.rfind('/'))) apply_group(root + path, limits);
    apply_group(root, limits);
  }
  return limits;
}

const Limits& process_limits() {
  static const Limits limits = find_limits();
  return limits;
}

}  // namespace bfs
