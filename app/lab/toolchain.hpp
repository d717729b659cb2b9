#pragma once

#include "common/json_output.hpp"

namespace bfs::app {

/// The compilers and flags that built the library, and with a GPU its driver.
Json toolchain_json(const std::optional<cuda::Context>& gpu);

}  // namespace bfs::app
