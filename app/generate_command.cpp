// bfs generate: writes seeded test inputs.

#include <fmt/format.h>

#include <memory>

#include "bfs/error.hpp"
#include "bfs/tools/generate_circuit.hpp"
#include "bfs/tools/graph_writer.hpp"
#include "bfs/tools/lab_files.hpp"
#include "commands.hpp"
#include "graph_input.hpp"
#include "lab_arguments.hpp"

namespace bfs::app {
namespace {

enum class CircuitShape : std::uint8_t { course, wide, hubs, random };

struct CircuitArguments {
  CircuitFiles files;
  CircuitShape shape = CircuitShape::course;
  tools::RandomCircuit random;
  std::uint32_t seed = 1;
};

Circuit make_circuit(const CircuitArguments& arguments) {
  tools::RandomCircuit random = arguments.random;
  random.other_degree = random.frontier_degree;
  switch (arguments.shape) {
    case CircuitShape::course:
      return tools::course_circuit(arguments.seed);
    case CircuitShape::wide:
      return tools::random_circuit(tools::kWideCircuit, arguments.seed);
    case CircuitShape::hubs:
      return tools::random_circuit(tools::kHubsCircuit, arguments.seed);
    default:
      return tools::random_circuit(random, arguments.seed);
  }
}

void add_circuit(CLI::App& generate) {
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
    tools::write_circuit(circuit, arguments->files);
    fmt::print(stderr, "wrote {} nodes, {} edges and a frontier of {}\n", circuit.nodes.size(),
               circuit.neighbors.size(), circuit.frontier.size());
  });
}

struct GraphArguments {
  tools::GraphRecipe recipe;
  std::string output;
  GraphFormat format = GraphFormat::automatic;
  Device device = Device::automatic;
};

void add_graph(CLI::App& generate, const GeneratedKind& kind) {
  const auto arguments = std::make_shared<GraphArguments>();
  arguments->recipe.kind = kind.kind;
  CLI::App& command = *generate.add_subcommand(kind.name, kind.description);
  add_number(command, "SIZE", arguments->recipe.size, 1, kMaxNodes, "See above")->required();
  add_path(command, "OUT", arguments->output, "Written: .sg, .mtx, or an edge list");
  add_output_format_option(command, arguments->format);
  add_recipe_options(command, arguments->recipe);
  add_device_option(command, arguments->device);
  add_threads_option(command);
  command.footer(fmt::format("Example:\n  bfs generate {0} 16 {0}.sg", kind.name));
  command.callback([arguments] {
    tools::GraphWriter writer(arguments->output, arguments->format);
    const Graph graph = tools::generate_graph(arguments->recipe, arguments->device);
    const bool wrote_ids = writer.write(graph, NodeLabels(graph.node_count()));
    report_written(arguments->output, graph, wrote_ids);
  });
}

}  // namespace

void add_generate_command(CLI::App& app) {
  CLI::App& generate = *app.add_subcommand("generate", "Write a seeded test input");
  generate.require_subcommand(1);
  for (const GeneratedKind& kind : kGeneratedKinds) add_graph(generate, kind);
  add_circuit(generate);
}

}  // namespace bfs::app
