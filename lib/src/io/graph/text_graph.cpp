#include "io/graph/text_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <utility>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "io/fields.hpp"

namespace bfs::io {

std::vector<EdgePart> parse_blocks(TextScanner& scanner,
                                   const std::function<EdgePart(const TextBlock&)>& parse) {
  std::mutex mutex;
  std::vector<EdgePart> parts;
  std::exception_ptr failure;
  std::size_t failed_part = 0;

  // Must be called with the mutex held, while an exception is being handled.
  const auto note_failure = [&](std::size_t part) {
    if (failure && failed_part < part) return;
    failure = std::current_exception();
    failed_part = part;
  };
  in_parallel(scanner.has_several_blocks() ? thread_count() : 1, [&](unsigned /*worker*/) {
    TextBlock block;
    std::unique_lock lock(mutex);
    while (!failure) {
      const std::size_t index = parts.size();
      try {
        if (!scanner.next_block(block)) return;
        parts.emplace_back();
        lock.unlock();
        EdgePart part = parse(block);
        lock.lock();
        parts[index] = std::move(part);
      } catch (...) {
        if (!lock.owns_lock()) lock.lock();
        note_failure(index);
      }
    }
  });
  if (failure) std::rethrow_exception(failure);
  return parts;
}

EdgeCount count_edges(const std::vector<EdgePart>& parts) {
  EdgeCount count = 0;
  for (const EdgePart& part : parts) count += part.edges.size();
  return count;
}

void renumber(std::vector<EdgePart>& parts, const std::vector<NodeId>& new_ids) {
  for_each_index(parts.size(), 1, [&](std::size_t part) {
    for (Edge& edge : parts[part].edges) edge = {new_ids[edge.from], new_ids[edge.to]};
  });
}

std::uint64_t take_count(const TextScanner& scanner, std::string_view& line, const char* what) {
  const std::string_view field = take_field(line);
  std::int64_t value = 0;
  const Parsed parsed = parse_integer(field, value);
  if (field.empty()) scanner.fail(fmt::format("the number of {} is missing", what));
  if (parsed == Parsed::overflow) scanner.fail(quote(field) + " is too large");
  if (parsed == Parsed::other || value < 0) {
    scanner.fail(fmt::format("expected the number of {}, found {}", what, quote(field)));
  }
  return static_cast<std::uint64_t>(value);
}

std::string size_problem(std::uint64_t nodes, std::uint64_t edges) {
  if (nodes > kMaxNodes)
    return fmt::format("{} nodes are more than the limit, {}", nodes, kMaxNodes);
  // The least that loading and searching take, so that no graph that would fit is refused.
  const double bytes = 16 * static_cast<double>(nodes) + 4 * static_cast<double>(edges);
  const std::uint64_t limit = process_limits().memory_bytes;
  if (bytes <= static_cast<double>(limit)) return {};
  return fmt::format("{} nodes and {} edges need over {:.0f} bytes of memory, and there are {}",
                     nodes, edges, bytes, limit);
}

NodeId one_based_node(const TextScanner& scanner, std::uint64_t line, std::string_view field,
                      std::uint64_t nodes) {
  std::int64_t id = 0;
  const Parsed parsed = parse_integer(field, id);
  if (parsed == Parsed::integer && id >= 1 && std::cmp_less_equal(id, nodes)) {
    return static_cast<NodeId>(id - 1);
  }
  if (field.empty()) scanner.fail_at(line, "a node id is missing; is the file truncated?");
  if (parsed == Parsed::other) scanner.fail_at(line, quote(field) + " is not a node id");
  scanner.fail_at(line, fmt::format("node {} is out of range: this format counts from 1, and the "
                                    "header declares {} nodes",
                                    quote(field), nodes));
}

void require_declared_count(const TextScanner& scanner, std::uint64_t line, std::uint64_t declared,
                            std::uint64_t found, const char* what) {
  if (found == declared) return;
  scanner.fail_at(line, fmt::format("the header declares {} {}, but the file has {}{}", declared,
                                    what, found, found < declared ? "; is it truncated?" : ""));
}

}  // namespace bfs::io
