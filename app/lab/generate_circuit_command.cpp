// bfs generate circuit: writes the lab's four input files.

#include <fmt/format.h>

#include <memory>

#include "bfs/error.hpp"
#include "lab/commands.hpp"
#include "lab/generate_circuit.hpp"
#include "lab/lab_arguments.hpp"

namespace bfs::app {
namespace {

enum class CircuitShape : std::uint8_t { course, wide, hubs, random };

struct CircuitArguments {
  CircuitFiles files;
  CircuitShape shape = CircuitShape::course;
  RandomCircuit random;
  std::uint32_t seed = 1;
};

Circuit make_circuit(const CircuitArguments& arguments) {
  RandomCircuit random = arguments.random;
  random.other_degree = random.frontier_degree;
  switch (arguments.shape) {
    case CircuitShape::course:
      return course_circuit(arguments.seed);
    case CircuitShape::wide:
      return random_circuit(kWideCircuit, arguments.seed);
    case CircuitShape::hubs:
      return random_circuit(kHubsCircuit, arguments.seed);
    default:
      return random_circuit(random, arguments.seed);
  }
}

}  // namespace

void add_generate_circuit_command(CLI::App& generate) {
  const auto arguments = std::make_shared<CircuitArguments>();
  CLI::App& command = *generate.add_subcommand("circuit", "The lab's four input files");
  add_lab_inputs(command, arguments->files);
  add_choice(command, "--shape", arguments->shape,
             {{"course", CircuitShape::course},
              {"wide", CircuitShape::wide},
              {"hubs", CircuitShape::hubs},
              {"random", CircuitShape::random}},
             "A workload of `bfs bench step` (default: course), or random wiring of every node");
  add_seed_option(command, arguments->seed);
  const std::vector<CLI::Option*> sizes{
      add_number(command, "--nodes", arguments->random.nodes, 1, kMaxNodes,
                 "For random (default: 100000)"),
      add_number(command, "--degree", arguments->random.frontier_degree, 0, kMaxNodes,
                 "For random: neighbors of each node (default: 4)"),
      add_number(command, "--frontier-stride", arguments->random.frontier_stride, 1, kMaxNodes,
                 "For random: every Nth node is in the frontier (default: 1000)")};
  command.footer("Example:\n  bfs generate circuit in1 in2 in3 in4 --shape random --nodes 5000");
  command.callback([arguments, sizes] {
    for (const CLI::Option* size : sizes) {
      if (size->count() > 0 && arguments->shape != CircuitShape::random) {
        throw InputError(size->get_name() + " needs --shape random");
      }
    }
    const Circuit circuit = make_circuit(*arguments);
    write_circuit(circuit, arguments->files);
    fmt::print(stderr, "wrote {} nodes, {} edges and a frontier of {}\n", circuit.nodes.size(),
               circuit.neighbors.size(), circuit.frontier.size());
  });
}

}  // namespace bfs::app
