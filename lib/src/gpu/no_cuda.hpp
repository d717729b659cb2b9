// In a build without CUDA, each folder's no_cuda.cpp replaces its .cu files.

#pragma once

namespace bfs::cuda {

/// Throws GpuUnavailable.
[[noreturn]] void unavailable();

}  // namespace bfs::cuda
