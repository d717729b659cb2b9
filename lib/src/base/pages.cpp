#include "base/pages.hpp"

#include <sys/mman.h>

#include <memory>

#include "base/parallel.hpp"

namespace bfs {

void fetch_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t kPage = 4 << 10;
  constexpr std::size_t kHugePage = 2 << 20;
  if (std::align(kPage, kHugePage, memory, bytes) == nullptr) return;
  ::madvise(memory, bytes / kPage * kPage, MADV_HUGEPAGE);  // only advice
  for_each_piece(bytes, kHugePage, [&](std::size_t first, std::size_t last) {
    for (; first < last; first += kPage) static_cast<volatile char*>(memory)[first] = 0;
  });
}

}  // namespace bfs
