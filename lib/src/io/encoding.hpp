#pragma once

#include <memory>

#include "io/byte_source.hpp"

namespace bfs::io {

/// Drops a byte-order mark, and turns UTF-16 into UTF-8. Other bytes pass unchanged.
std::unique_ptr<ByteSource> as_utf8(std::unique_ptr<ByteSource> bytes);

}  // namespace bfs::io
