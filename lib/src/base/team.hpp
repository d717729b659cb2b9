// The threads behind every parallel loop.
//
// A barrier makes all threads wait for the slowest, and on a busy machine that one may not run for
// milliseconds. So work is only offered to the helpers here, and the caller takes back whatever no
// helper has started. A thread that waits soon gives up its core.

#pragma once

namespace bfs {

using TeamWork = void (*)(const void* context, unsigned worker);

/// Calls work(context, worker) once for each worker, and rethrows an exception of any. Worker 0
/// runs on the caller's thread. Any of the others may too, so they must not wait for each other.
void run_in_team(unsigned workers, TeamWork work, const void* context);

}  // namespace bfs
