#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "bfs/graph.hpp"

namespace bfs::io {

/// Numbers the distinct ids that threads meet, as they are spelled, in no particular order. It is
/// for names, and for the integers that the quick way cannot take: negative, huge, or spelled like
/// 05.
class NameTable {
 public:
  struct Entry {
    std::string_view id;  ///< valid for as long as the table is not added to
    std::uint64_t first_position;
  };

  /// The edges between ids[0] and ids[1], ids[2] and ids[3], and so on. `position` orders the first
  /// of these appearances among all in the file. Throws ReadError past kMaxNodes.
  void number(std::span<const std::string_view> ids, std::uint64_t position, std::span<Edge> edges);

  /// By their numbers.
  [[nodiscard]] std::vector<Entry> entries() const;

 private:
  static constexpr unsigned kShardBits = 6;

  struct Token;

  /// An open hash table. It takes a batch at a time, so that one lock serves many look-ups and
  /// their cache misses overlap.
  struct alignas(64) Shard {
    struct Slot {
      std::uint32_t tag;     // the low half of the hash
      std::uint32_t record;  // its place in `records`; 0 if the slot is free
    };

    Slot& slot_of(const Token& token);
    void grow();

    std::mutex mutex;
    std::vector<Slot> slots = std::vector<Slot>(16);
    std::vector<std::uint64_t> records = {0};  // each: first position; length and number; the text
    std::size_t size = 0;
  };

  NodeId number_of(Shard& shard, const Token& token, std::uint64_t position);

  std::array<Shard, 1 << kShardBits> shards_;
  std::atomic<std::uint64_t> count_ = 0;
  std::atomic<unsigned> calls_ = 0;
};

[[noreturn]] void fail_too_many_nodes();

}  // namespace bfs::io
