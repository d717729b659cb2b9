#include <nanobind/stl/string.h>

#include <charconv>

#include "bfs/error.hpp"
#include "bfs/graph_file.hpp"
#include "bfs/subgraph.hpp"
#include "bindings.hpp"

namespace bfs::python {
namespace {

bool parse_id(const std::string& text, std::int64_t& id) {
  return std::from_chars(text.data(), text.data() + text.size(), id).ec == std::errc();
}

/// A range, an int64 array, or a list of names or of wider integers as text.
nb::object ids_of(const GraphFile& file) {
  const NodeLabels& labels = file.labels;
  const NodeId count = labels.size();
  std::int64_t first = 0;
  std::int64_t last = -1;
  if (labels.are_names() ||
      (count > 0 && !(parse_id(labels[0], first) && parse_id(labels[count - 1], last)))) {
    nb::list texts;
    for (NodeId v = 0; v < count; ++v) texts.append(decoded(labels[v], "surrogateescape"));
    return texts;
  }
  if (static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first) + 1 == count) {
    return nb::builtins()["range"](first, nb::int_(last) + nb::int_(1));
  }
  std::vector<std::int64_t> ids(count);
  {
    const GilReleased released;
    for (NodeId v = 0; v < count; ++v) parse_id(labels[v], ids[v]);
  }
  return to_numpy<std::int64_t>(std::move(ids));
}

void bind_reading(nb::module_& module) {
  nb::enum_<GraphFormat>(module, "Format")
      .value("auto", GraphFormat::automatic)
      .value("edges", GraphFormat::edge_list)
      .value("mtx", GraphFormat::matrix_market)
      .value("dimacs", GraphFormat::dimacs)
      .value("metis", GraphFormat::metis)
      .value("sg", GraphFormat::serialized);
  nb::enum_<Header>(module, "Header")
      .value("auto", Header::automatic)
      .value("present", Header::present)
      .value("absent", Header::absent);
  nb::class_<ReadOptions>(module, "ReadOptions")
      .def(nb::init<>())
      .def_rw("format", &ReadOptions::format)
      .def_rw("header", &ReadOptions::header)
      .def_rw("undirected", &ReadOptions::undirected)
      .def_rw("from_column", &ReadOptions::from_column)
      .def_rw("to_column", &ReadOptions::to_column)
      .def_rw("delimiter", &ReadOptions::delimiter)
      .def_rw("member", &ReadOptions::member);
  nb::class_<GraphFile>(module, "GraphFile")
      .def_prop_ro("graph", [](const GraphFile& file) { return file.graph; })
      .def_prop_ro("has_names", [](const GraphFile& file) { return file.labels.are_names(); })
      .def_prop_ro("member",
                   [](const GraphFile& file) { return decoded(file.member, "surrogateescape"); })
      .def_prop_ro(
          "columns",
          [](const GraphFile& file) { return nb::make_tuple(file.columns.from, file.columns.to); })
      .def_prop_ro("warnings",
                   [](const GraphFile& file) {
                     nb::list texts;
                     for (const auto& text : file.warnings)
                       texts.append(decoded(text, "backslashreplace"));
                     return texts;
                   })
      .def("ids", ids_of);
  module.def("read", [](const nb::bytes& path, ReadOptions options, Job& job) {
    const std::string name(path.c_str(), path.size());
    const GilReleased released;
    options.progress = [&](std::uint64_t done, std::uint64_t total) {
      if (!job.report(done, total)) throw Cancelled("cancelled");
    };
    return read_graph(name, options);
  });
}

gpu::Ids device_ids(const DeviceArray& array) {
  if (array.itemsize() == 8) return {static_cast<const std::int64_t*>(array.data()), array.size()};
  return {static_cast<const std::int32_t*>(array.data()), array.nbytes() / 4};
}

template <class T>
nb::ndarray<nb::numpy, const T> view_of(std::span<const T> values) {
  return nb::ndarray<nb::numpy, const T>(values.data(), {values.size()});
}

nb::list arcs_of_subgraphs(const Graph& graph, const HostArray<const EdgeCount>& offsets,
                           const HostArray<const NodeId>& nodes) {
  const Rows sets{records_of<const EdgeCount>(offsets), records_of<const NodeId>(nodes)};
  nb::list arrays;
  for (std::vector<Edge>& arcs : without_gil([&] { return subgraph_arcs(graph, sets); }))
    arrays.append(to_numpy<std::int32_t>(std::move(arcs)));
  return arrays;
}

}  // namespace

void bind_graphs(nb::module_& module) {
  nb::class_<Graph>(module, "Graph")
      .def_static(
          "from_edges",
          [](NodeId nodes, const HostArray<const NodeId>& edges) {
            return Graph::from_edges(nodes, records_of<const Edge>(edges));
          },
          WithoutGil())
      .def_static(
          "from_rows",
          [](const HostArray<const EdgeCount>& offsets, const HostArray<const NodeId>& neighbors) {
            return Graph::from_rows(
                {records_of<const EdgeCount>(offsets), records_of<const NodeId>(neighbors)});
          },
          WithoutGil())
      .def_prop_ro("node_count", &Graph::node_count)
      .def_prop_ro("arc_count", &Graph::arc_count)
      .def_prop_ro("directed", &Graph::directed)
      .def("reversed", &Graph::reversed)
      .def("undirected", &Graph::undirected, WithoutGil())
      .def(
          "offsets", [](const Graph& graph) { return view_of(graph.out().offsets); },
          nb::rv_policy::reference_internal)
      .def(
          "neighbors", [](const Graph& graph) { return view_of(graph.out().neighbors); },
          nb::rv_policy::reference_internal)
      .def(
          "subgraph",
          [](const Graph& graph, const HostArray<const NodeId>& nodes) {
            return subgraph(graph, records_of<const NodeId>(nodes));
          },
          WithoutGil())
      .def("subgraph_arcs", arcs_of_subgraphs)
      .def("largest_component", [](const Graph& graph) {
        return to_numpy<NodeId>(without_gil([&] { return largest_component(graph); }));
      });

  using gpu::DeviceGraph;
  nb::class_<DeviceGraph>(module, "DeviceGraph")
      .def_static(
          "from_edges",
          [](NodeId nodes, const DeviceArray& from, const DeviceArray& to, bool undirected,
             int card, std::uintptr_t stream) {
            return DeviceGraph::from_edges(nodes, device_ids(from), device_ids(to),
                                           {undirected, {card}}, stream_at(stream));
          },
          WithoutGil())
      .def_prop_ro("node_count", &DeviceGraph::node_count)
      .def_prop_ro("arc_count",
                   [](const DeviceGraph& graph) { return graph.out().neighbors.size(); })
      .def_prop_ro("directed", &DeviceGraph::directed)
      .def("download", &DeviceGraph::download, WithoutGil())
      .def(
          "reversed",
          [](const DeviceGraph& graph) { return DeviceGraph::borrow(graph.in(), graph.out()); },
          nb::keep_alive<0, 1>(), WithoutGil());
  bind_reading(module);
}

}  // namespace bfs::python
