#pragma once

#include <cstddef>
#include <vector>

namespace bfs {

/// Has the system give the pages of memory that is about to be filled: huge ones if it can, and on
/// all threads. It overwrites some of the bytes.
void fetch_pages(void* memory, std::size_t bytes);

/// Zeros, for a result that must be a plain vector. That would wait for each page on one thread.
template <class T>
std::vector<T> large_vector(std::size_t size) {
  std::vector<T> zeros;
  zeros.reserve(size);
  fetch_pages(zeros.data(), size * sizeof(T));
  zeros.resize(size);
  return zeros;
}

}  // namespace bfs
