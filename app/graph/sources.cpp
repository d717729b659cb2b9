#include "graph/sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/arithmetic.hpp"
#include "bfs/error.hpp"
#include "common/options.hpp"
#include "io/graph/node_lists.hpp"

namespace bfs::app {
namespace {

/// Distinct nodes, ascending, with every choice equally likely (Knuth's algorithm S).
std::vector<NodeId> sample_nodes(NodeId nodes, NodeId count, std::uint32_t seed) {
  std::vector<NodeId> chosen;
  for (NodeId v = 0; v < nodes && chosen.size() < count; ++v) {
    if (mix(mix(seed) + v) % (nodes - v) < count - chosen.size()) chosen.push_back(v);
  }
  return chosen;
}

}  // namespace

std::vector<NodeId> SourceArguments::nodes(const NodeLabels& labels) const {
  if (sample) return sample_nodes(labels.size(), *sample, seed);
  if (!file) return find_sources(labels, lists);
  std::vector<std::string> warnings;
  std::vector<NodeId> sources = io::read_sources(*file, labels, warnings);
  print_warnings(warnings);
  return sources;
}

std::vector<NodeId> SourceArguments::nodes_or_all(const NodeLabels& labels) const {
  if (are_given()) return nodes(labels);
  std::vector<NodeId> all(labels.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

void add_source_options(CLI::App& command, SourceArguments& sources, const std::string& help,
                        bool has_sample) {
  CLI::Option* const lists = command.add_option("--source", sources.lists, help)
                                 ->allow_extra_args(false)
                                 ->type_name("ID[,ID...]");
  CLI::Option* const file =
      add_optional(command, "--source-file", sources.file, "Sources from a file, an id a line")
          ->excludes(lists)
          ->type_name("FILE");
  if (!has_sample) return;
  CLI::Option* const sample =
      add_optional(command, "--sample", sources.sample, "So many distinct sources at random")
          ->transform(whole_number(0, kMaxNodes))
          ->excludes(lists, file)
          ->type_name("N");
  add_seed_option(command, sources.seed)->needs(sample);
}

NodeId find_node(const NodeLabels& labels, const std::string& id, const char* role) {
  const NodeId node = labels.find(id);
  if (node == kNoNode) throw InputError(io::not_in_graph(labels, id, role));
  return node;
}

std::vector<NodeId> find_sources(const NodeLabels& labels, const std::vector<std::string>& lists) {
  std::vector<NodeId> sources;
  for (const std::string& list : lists) {
    const bool is_one_id = labels.find(list) != kNoNode;  // a name may hold a comma
    for (std::size_t first = 0, last = 0; first <= list.size(); first = last + 1) {
      last = is_one_id ? list.size() : std::min(list.find(',', first), list.size());
      sources.push_back(find_node(labels, list.substr(first, last - first), "source"));
    }
  }
  return sources;
}

void print_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) fmt::print(stderr, "bfs: warning: {}\n", warning);
}

}  // namespace bfs::app
