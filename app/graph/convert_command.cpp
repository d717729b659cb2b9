// bfs convert: a graph file in another format.

#include <memory>

#include "common/options.hpp"
#include "common/printing.hpp"
#include "graph/commands.hpp"
#include "graph/graph_input.hpp"
#include "io/graph/file_names.hpp"
#include "io/graph/graph_writer.hpp"

namespace bfs::app {
namespace {

struct ConvertArguments {
  std::string input;
  std::string output;
  ReadOptions read;
  GraphFormat format = GraphFormat::automatic;
};

void convert(const ConvertArguments& arguments) {
  GraphWriter writer(arguments.output, arguments.format);
  for (const std::string& input : io::files_behind(arguments.input))
    writer.require_distinct_from(input);
  const GraphFile file = load_graph(arguments.input, arguments.read);
  print_field(stderr, "direction", describe_direction(file));
  print_origin(stderr, file);
  report_written(arguments.output, file.graph.node_count(), file.graph.arc_count(),
                 writer.write(file.graph, file.labels));
}

}  // namespace

void add_convert_command(CLI::App& app) {
  const auto arguments = std::make_shared<ConvertArguments>();
  CLI::App& command = *app.add_subcommand("convert", "Write a graph in another format");
  add_path(command, "IN", arguments->input, "A graph file, or - for standard input");
  add_path(command, "OUT", arguments->output, "Written: .sg, .mtx, or an edge list");
  add_read_options(command, arguments->read);
  add_output_format_option(command, arguments->format);
  command.footer("Example:\n  bfs convert roads.csv roads.sg --undirected");
  command.callback([arguments] { convert(*arguments); });
}

}  // namespace bfs::app
