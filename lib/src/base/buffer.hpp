#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

namespace bfs {

class OutOfMemory : public std::bad_alloc {
 public:
  OutOfMemory(std::size_t wanted_bytes, std::size_t held_bytes);
  [[nodiscard]] const char* what() const noexcept override { return message_.data(); }

 private:
  std::array<char, 128> message_{};  // a string would have to allocate
};

void* allocate_pages(std::size_t bytes);
void free_pages(void* memory, std::size_t bytes) noexcept;

void copy_in_parallel(char* to, const char* from, std::size_t bytes);

/// Leaves new elements unwritten, so that threads can fill them in parallel, and asks for huge
/// pages, without which random access to a large array is bound by address translation.
template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_pages(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) noexcept { free_pages(memory, count * sizeof(T)); }
  void construct(T* element) { ::new (static_cast<void*>(element)) T; }

  bool operator==(const BufferAllocator&) const = default;
};

template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

/// Zeros, whose pages cost nothing until they are touched.
template <class T>
class ZeroedArray {
 public:
  explicit ZeroedArray(std::size_t size)
      : data_(static_cast<T*>(std::calloc(size + 1, sizeof(T)))) {
    if (!data_) throw std::bad_alloc();
  }

  [[nodiscard]] T* data() const { return data_.get(); }
  T& operator[](std::size_t i) const { return data()[i]; }

 private:
  struct Free {
    void operator()(T* memory) const { std::free(memory); }
  };
  std::unique_ptr<T, Free> data_;
};

}  // namespace bfs
