#pragma once

namespace bfs::tools {

/// How many threads this thread's later loading, generating and checking use.
void set_thread_count(unsigned threads);

}  // namespace bfs::tools
