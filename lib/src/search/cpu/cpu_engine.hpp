#pragma once

#include <memory>

#include "search/search_engine.hpp"

namespace bfs::cpu {

/// The most that a search takes, beside the CSR.
std::size_t search_bytes(NodeId nodes);

std::unique_ptr<SearchEngine> make_engine(const Graph& graph, const SearcherOptions& options);

}  // namespace bfs::cpu
