#include "base/buffer.hpp"

#include <sys/mman.h>

#include <atomic>
#include <cstdio>
#include <cstring>

#include "base/limits.hpp"
#include "base/parallel.hpp"

namespace bfs {
namespace {

// From this size on, memory comes straight from the system, and goes back to it when freed.
constexpr std::size_t kMappedBytes = 1 << 20;

constexpr std::align_val_t kCacheLine{64};

std::atomic<std::size_t> mapped_total = 0;

}  // namespace

OutOfMemory::OutOfMemory(std::size_t wanted_bytes, std::size_t held_bytes) {
  constexpr std::size_t kMegabyte = 1'000'000;
  std::snprintf(message_.data(), message_.size(),
                "out of memory: at least %zu MB are needed, of which %zu MB were refused",
                ceil_div(wanted_bytes + held_bytes, kMegabyte), ceil_div(wanted_bytes, kMegabyte));
}

void* allocate_pages(std::size_t bytes) {
  if (bytes < kMappedBytes) return ::operator new(bytes, kCacheLine);
  // Linux would promise the memory, and kill the process when it is used.
  if (mapped_total + bytes > process_limits().memory_bytes) throw OutOfMemory(bytes, mapped_total);
  void* const memory =
      ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw OutOfMemory(bytes, mapped_total);
  ::madvise(memory, bytes, MADV_HUGEPAGE);  // only advice: failure costs speed alone
  mapped_total += bytes;
  return memory;
}

void free_pages(void* memory, std::size_t bytes) noexcept {
  if (bytes < kMappedBytes) {
    ::operator delete(memory, kCacheLine);
  } else {
    ::munmap(memory, bytes);
    mapped_total -= bytes;
  }
}

void copy_in_parallel(char* to, const char* from, std::size_t bytes) {
  constexpr std::size_t kPieceBytes = 256 << 10;
  for_each_piece(bytes, kPieceBytes, [&](std::size_t first, std::size_t last) {
    std::memcpy(to + first, from + first, last - first);
  });
}

}  // namespace bfs
