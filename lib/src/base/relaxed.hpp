// Reads and writes of a word that other threads may write meanwhile. They cost what plain ones do.

#pragma once

#include <atomic>

namespace bfs {

template <class T>
T load_relaxed(T& word) {
  return std::atomic_ref(word).load(std::memory_order_relaxed);
}

template <class T>
void store_relaxed(T& word, T value) {
  std::atomic_ref(word).store(value, std::memory_order_relaxed);
}

}  // namespace bfs
