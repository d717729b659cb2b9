// What the machine, the shell and the control groups allow this process.

#pragma once

#include <cstdint>
#include <limits>
#include <string>

namespace bfs {

struct Limits {
  std::uint64_t memory_bytes = std::numeric_limits<std::uint64_t>::max();
  unsigned cpus = std::numeric_limits<unsigned>::max();  ///< a quota of time, rounded up
};

/// The tightest limits on the groups that `membership` lists and on all groups above them, in
/// either version of cgroups.
Limits cgroup_limits(const std::string& membership = "/proc/self/cgroup",
                     const std::string& mount = "/sys/fs/cgroup");

/// Those, with the machine's memory and swap and the shell's limits.
const Limits& process_limits();

}  // namespace bfs
