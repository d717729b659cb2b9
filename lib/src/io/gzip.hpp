// gzip through zlib. libarchive skips gzip's checksums, and a damaged edge list is often a valid
// one.

#pragma once

#include <memory>

#include "io/byte_source.hpp"

namespace bfs::io {

inline bool is_gzip(ByteSource& bytes) { return bytes.peek(2) == "\x1F\x8B"; }

/// Streams that were joined end to end are read as one. Reading throws ReadError.
std::unique_ptr<ByteSource> gunzipped(std::unique_ptr<ByteSource> bytes);

}  // namespace bfs::io
