// bfs compare: checks one result file against another.

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "common/options.hpp"
#include "lab/commands.hpp"
#include "lab/compare.hpp"
#include "lab/lab_files.hpp"

namespace bfs::app {
namespace {

using Values = std::vector<std::int64_t>;

constexpr std::size_t kDifferencesShown = 10;

struct CompareArguments {
  bool in_order = true;
  std::string a;
  std::string b;
};

std::size_t show_differing_outputs(const Values& a, const Values& b) {
  const std::vector<std::size_t> nodes = differing_positions(a, b);
  for (std::size_t i = 0; i < nodes.size() && i < kDifferencesShown; ++i) {
    fmt::print("node {}: {} in A, {} in B\n", nodes[i], a[nodes[i]], b[nodes[i]]);
  }
  return nodes.size() + std::max(a.size(), b.size()) - std::min(a.size(), b.size());
}

std::size_t show_differing_nodes(const Values& a, const Values& b) {
  const std::vector<CountDifference> nodes = differing_counts(a, b);
  for (std::size_t i = 0; i < nodes.size() && i < kDifferencesShown; ++i) {
    fmt::print("node {}: {} times in A, {} in B\n", nodes[i].value, nodes[i].in_a, nodes[i].in_b);
  }
  return nodes.size();
}

void compare(const CompareArguments& arguments) {
  const Values a = read_lab_column(arguments.a);
  const Values b = read_lab_column(arguments.b);
  if (a.size() != b.size()) fmt::print("A has {} rows, B has {}\n", a.size(), b.size());
  const std::size_t differing =
      arguments.in_order ? show_differing_outputs(a, b) : show_differing_nodes(a, b);
  if (differing != 0) {
    throw CheckFailed(fmt::format("{} (A) and {} (B) differ at {} node{}", arguments.a, arguments.b,
                                  differing, differing == 1 ? "" : "s"));
  }
  fmt::print("same: {} {}\n", a.size(), arguments.in_order ? "outputs" : "nodes");
}

}  // namespace

void add_compare_command(CLI::App& app) {
  const auto arguments = std::make_shared<CompareArguments>();
  CLI::App& command = *app.add_subcommand("compare", "Compare two result files");
  add_choice(command, "kind", arguments->in_order, {{"outputs", true}, {"next", false}},
             "outputs are compared in order, next levels in any order")
      ->required();
  add_path(command, "A", arguments->a, "A result file");
  add_path(command, "B", arguments->b, "Another");
  command.footer(
      "Examples:\n  bfs compare outputs out.raw sol_nodeOutput.raw\n"
      "  bfs compare next next.raw sol_nextLevelNodes.raw");
  command.callback([arguments] { compare(*arguments); });
}

}  // namespace bfs::app
