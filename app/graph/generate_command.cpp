// bfs generate KIND: writes seeded graphs.

#include <fmt/format.h>

#include <memory>

#include "common/gpu.hpp"
#include "common/options.hpp"
#include "gpu/generate.hpp"
#include "graph/commands.hpp"
#include "graph/graph_input.hpp"
#include "io/graph/graph_writer.hpp"

namespace bfs::app {
namespace {

void add_graph(CLI::App& generate, const GeneratedKind& kind, Team* team) {
  const auto arguments = std::make_shared<GenerateArguments>();
  arguments->recipe.kind = kind.kind;
  CLI::App& command = *generate.add_subcommand(kind.name, kind.description);
  add_number(command, "SIZE", arguments->recipe.size, 1, kMaxNodes, "See above")->required();
  add_path(command, "OUT", arguments->output, "Written: .sg, .mtx, or an edge list");
  add_output_format_option(command, arguments->format);
  add_recipe_options(command, arguments->recipe);
  if (team == nullptr) add_device_options(command, arguments->device);
  add_threads_option(command);
  command.footer(fmt::format("Example:\n  bfs generate {0} 16 {0}.sg", kind.name));
  command.callback([arguments, team] {
    if (team != nullptr) {
      team->generate(*arguments);
      return;
    }
    GraphWriter writer(arguments->output, arguments->format);
    const Graph graph = generate_graph_on(arguments->recipe, arguments->device, {}, note_fallback);
    const bool wrote_ids = writer.write(graph, NodeLabels(graph.node_count()));
    report_written(arguments->output, graph.node_count(), graph.arc_count(), wrote_ids);
  });
}

}  // namespace

void add_generate_graph_commands(CLI::App& generate, Team* team) {
  for (const GeneratedKind& kind : kGeneratedKinds) add_graph(generate, kind, team);
}

}  // namespace bfs::app
