#pragma once

#include <memory>

#include "bfs/tools/search_engine.hpp"

namespace bfs::cpu {

std::unique_ptr<SearchEngine> make_engine(const Graph& graph, const SearcherOptions& options);

}  // namespace bfs::cpu
