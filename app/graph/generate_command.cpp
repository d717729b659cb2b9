// bfs generate KIND: writes seeded graphs.

#include <fmt/format.h>

#include <memory>

#include "bfs/error.hpp"
#include "common/options.hpp"
#include "graph/commands.hpp"
#include "graph/graph_input.hpp"
#include "io/graph/file_names.hpp"
#include "io/graph/graph_writer.hpp"

namespace bfs::app {
namespace {

struct GenerateArguments {
  GraphRecipe recipe;
  std::string output;
  GraphFormat format = GraphFormat::automatic;
  Device device = Device::automatic;
};

void write_generated(GenerateArguments arguments, const Team& team) {
  if (team.is_mpi()) {
    if (arguments.format == GraphFormat::automatic)
      arguments.format = io::format_of_name(arguments.output);
    if (arguments.format != GraphFormat::serialized)
      throw OutputError(arguments.output + ": ranks write only .sg files; convert one afterwards");
  }
  GraphWriter writer(team.own_output(arguments.output), arguments.format);
  team.peers.agree();
  const GraphPart part(team.generate(arguments.recipe, arguments.device, {}), team.peers);
  const GraphSize size = part.size();
  report_written(arguments.output, size.nodes, size.arcs,
                 writer.write(part, NodeLabels(size.nodes)));
}

void add_graph(CLI::App& generate, const GeneratedKind& kind, const Team& team) {
  const auto arguments = std::make_shared<GenerateArguments>();
  arguments->recipe.kind = kind.kind;
  CLI::App& command = *generate.add_subcommand(kind.name, kind.description);
  add_number(command, "SIZE", arguments->recipe.size, 1, kMaxNodes, "See above")->required();
  add_path(command, "OUT", arguments->output, "Written: .sg, .mtx, or an edge list");
  add_output_format_option(command, arguments->format);
  add_recipe_options(command, arguments->recipe);
  if (!team.is_mpi()) add_device_options(command, arguments->device);
  add_threads_option(command);
  command.footer(fmt::format("Example:\n  bfs generate {0} 16 {0}.sg", kind.name));
  command.callback([arguments, &team] { write_generated(*arguments, team); });
}

}  // namespace

void add_generate_graph_commands(CLI::App& generate, const Team& team) {
  for (const GeneratedKind& kind : kGeneratedKinds) add_graph(generate, kind, team);
}

}  // namespace bfs::app
