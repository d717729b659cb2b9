#include "io/graph/name_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/arithmetic.hpp"
#include "io/byte_source.hpp"

namespace bfs::io {
namespace {

constexpr std::size_t kRecordHead = 2;  // words before the text
constexpr std::size_t kUsualRecordWords = 5;

std::string_view text_of(const std::uint64_t* record) {
  return {reinterpret_cast<const char*>(record + kRecordHead), record[1] >> 32};
}

}  // namespace

struct NameTable::Token {
  std::string_view id;
  std::uint32_t tag;
  std::uint32_t index;  // in the call's ids
};

void fail_too_many_nodes() {
  throw ReadError(fmt::format("there are more nodes than the limit, {}", kMaxNodes));
}

NameTable::Shard::Slot& NameTable::Shard::slot_of(const Token& token) {
  for (std::size_t i = token.tag;; ++i) {
    Slot& slot = slots[i & (slots.size() - 1)];
    if (slot.record == 0 || (slot.tag == token.tag && text_of(&records[slot.record]) == token.id)) {
      return slot;
    }
  }
}

void NameTable::Shard::grow() {
  std::vector<Slot> larger(2 * slots.size());
  for (const Slot slot : slots) {
    if (slot.record == 0) continue;
    std::size_t i = slot.tag;
    while (larger[i & (larger.size() - 1)].record != 0) ++i;
    larger[i & (larger.size() - 1)] = slot;
  }
  slots.swap(larger);
}

NodeId NameTable::number_of(Shard& shard, const Token& token, std::uint64_t position) {
  if (2 * shard.size >= shard.slots.size()) shard.grow();
  Shard::Slot& slot = shard.slot_of(token);
  if (slot.record == 0) {
    const std::uint64_t number = count_++;
    const std::size_t place = shard.records.size();
    if (number >= kMaxNodes) fail_too_many_nodes();
    if (place > std::numeric_limits<std::uint32_t>::max()) throw std::bad_alloc();
    shard.records.resize(place + kRecordHead + ceil_div(token.id.size(), sizeof(std::uint64_t)));
    std::uint64_t* const record = &shard.records[place];
    record[0] = position;
    record[1] = std::uint64_t{token.id.size()} << 32 | number;
    token.id.copy(reinterpret_cast<char*>(record + kRecordHead), token.id.size());
    slot = {token.tag, static_cast<std::uint32_t>(place)};
    ++shard.size;
  }
  std::uint64_t* const record = &shard.records[slot.record];
  // NOLINTNEXTLINE(readability-use-std-min-max): a needless write takes the line from other cores
  if (position < record[0]) record[0] = position;
  return static_cast<NodeId>(record[1]);
}

void NameTable::number(std::span<const std::string_view> ids, std::uint64_t position,
                       std::span<Edge> edges) {
  constexpr std::size_t kLookAhead = 12;
  std::vector<std::uint64_t> hashes(ids.size());
  std::array<std::size_t, (1 << kShardBits) + 1> starts{};
  // Most files list a node's edges together, and it is looked up only for the first of them.
  std::vector<char> is_repeat(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    is_repeat[i] = static_cast<char>(i % 2 == 0 && i >= 2 && ids[i] == ids[i - 2]);
    if (is_repeat[i] != 0) continue;
    hashes[i] = std::hash<std::string_view>()(ids[i]);
    ++starts[(hashes[i] >> (64 - kShardBits)) + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Token> tokens(starts.back());
  auto cursors = starts;
  for (std::uint32_t i = 0; i < ids.size(); ++i) {
    if (is_repeat[i] != 0) continue;
    tokens[cursors[hashes[i] >> (64 - kShardBits)]++] = {ids[i],
                                                         static_cast<std::uint32_t>(hashes[i]), i};
  }

  const std::uint64_t first_shard = mix(calls_++);  // so that threads do not queue up in step
  for (std::size_t turn = 0; turn < shards_.size(); ++turn) {
    const std::size_t which = (first_shard + turn) % shards_.size();
    Shard& shard = shards_[which];
    const std::scoped_lock lock(shard.mutex);
    const std::span own(tokens.data() + starts[which], tokens.data() + starts[which + 1]);
    const auto home = [&](std::size_t i) {
      return &shard.slots[own[i].tag & (shard.slots.size() - 1)];
    };
    // Three stages, each some way behind the last: the slot, its record, and the look-up.
    for (std::size_t i = 0; i < own.size() + 2 * kLookAhead; ++i) {
      if (i < own.size()) __builtin_prefetch(home(i));
      if (i - kLookAhead < own.size()) {
        const std::uint64_t* const record = &shard.records[home(i - kLookAhead)->record];
        __builtin_prefetch(record);
        __builtin_prefetch(record + kUsualRecordWords - 1);
      }
      if (i < 2 * kLookAhead) continue;
      const Token& token = own[i - 2 * kLookAhead];
      if (i - kLookAhead < own.size()) __builtin_prefetch(own[i - kLookAhead].id.data());
      Edge& edge = edges[token.index / 2];
      (token.index % 2 == 0 ? edge.from : edge.to) =
          number_of(shard, token, position + token.index);
    }
  }
  for (std::size_t i = 1; i < edges.size(); ++i) {
    if (is_repeat[2 * i] != 0) edges[i].from = edges[i - 1].from;
  }
}

std::vector<NameTable::Entry> NameTable::entries() const {
  std::vector<Entry> all(count_);
  for (const Shard& shard : shards_) {
    for (const Shard::Slot slot : shard.slots) {
      if (slot.record == 0) continue;
      const std::uint64_t* const record = &shard.records[slot.record];
      all[static_cast<NodeId>(record[1])] = {text_of(record), record[0]};
    }
  }
  return all;
}

}  // namespace bfs::io
