// A lab program with one mistake, for `bfs grade` to find. Usage: faulty_cpu MISTAKE FILES
// It walks the frontier as a grid of threads would.

#include <unistd.h>

#include <cstdlib>
#include <string>

#include "faulty/lab_program.hpp"
#include "graph/gates.hpp"

namespace bfs::test {
namespace {

constexpr std::size_t kThreads = 10 * 32;

std::size_t frontier_covered(const std::string& mistake, std::size_t size) {
  if (mistake == "remainder" && size > kThreads) return size / kThreads * kThreads;
  return mistake == "no-stride" ? std::min(size, 14 * kThreads) : size;
}

StepResult faulty_step(const std::string& mistake, Circuit circuit) {
  if (mistake == "crash" || (mistake == "empty" && circuit.frontier.empty())) std::abort();
  if (mistake == "hang") pause();
  if (mistake == "last-parent") std::ranges::reverse(circuit.frontier);
  circuit.frontier.resize(frontier_covered(mistake, circuit.frontier.size()));

  StepResult result;
  for (const NodeId parent : circuit.frontier) {
    const EdgeCount begin = circuit.offsets[parent];
    EdgeCount degree = circuit.offsets[parent + 1] - begin;
    if (mistake == "row-end") ++degree;
    if (mistake == "hub") degree = static_cast<std::uint16_t>(degree);
    for (EdgeCount e = begin; e < begin + degree; ++e) {
      const NodeId v =
          mistake == "short-ids" ? circuit.neighbors[e] & 0xFFFF : circuit.neighbors[e];
      Node& node = circuit.nodes[v];
      if (node.visited && mistake != "no-test") continue;
      const bool signal = circuit.nodes[parent].output == 1;
      const bool is_flipped = mistake == "gate-" + std::to_string(static_cast<int>(node.gate)) &&
                              !signal && !node.input;
      node.visited = true;
      node.output = evaluate(node.gate, signal, node.input) != is_flipped ? 1 : 0;
      result.next_level.push_back(v);
    }
  }
  for (const Node& node : circuit.nodes) result.outputs.push_back(node.output);
  return result;
}

}  // namespace
}  // namespace bfs::test

int main(int argc, char** argv) {
  return bfs::test::run_lab_program(argc, argv, bfs::test::faulty_step);
}
