#include <nanobind/stl/string.h>

#include <algorithm>

#include "bfs/batch.hpp"
#include "bindings.hpp"

namespace bfs::python {
namespace {

using Nodes = HostArray<const NodeId>;
using Output = nb::ndarray<nb::c_contig>;  // on the host or on the graph's card

/// Serves one call at a time.
class Batch {
 public:
  template <class AnyGraph>
  Batch(const AnyGraph& graph, Device device, int card, unsigned threads, std::size_t memory)
      : node_count_(graph.node_count()),
        searcher_(graph, {.device = device,
                          .threads = threads,
                          .gpu = {card, nullptr, memory},
                          .progress = [this](std::uint64_t done, std::uint64_t total) {
                            return job_->report(done, total);
                          }}) {}
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch() = default;

  nb::dict centrality(Job& job, const Nodes& sources, Depth max_depth) {
    Centralities found = without_gil(
        [&] { return begin(job).centrality(records_of<const NodeId>(sources), max_depth); });
    nb::dict arrays;
    arrays["reached"] = column<std::int32_t>(found, &Centrality::reached);
    arrays["eccentricity"] = column<std::int32_t>(found, &Centrality::eccentricity);
    arrays["depth_sum"] = column<std::int64_t>(found, &Centrality::depth_sum);
    arrays["closeness"] = column<double>(found, &Centrality::closeness);
    arrays["harmonic"] = column<double>(found, &Centrality::harmonic);
    arrays["effective_diameter"] = found.effective_diameter();
    arrays["histogram"] = to_numpy<std::int64_t>(std::move(found.histogram));
    return arrays;
  }

  /// No stream may still be using the memory of `out`.
  void distance_matrix(Job& job, const Nodes& sources, const Output& out, Depth max_depth) {
    const auto nodes = records_of<const NodeId>(sources);
    if (out.device_type() == nb::device::cpu::value) {
      begin(job).distance_matrix(nodes, records_of<Depth>(out), max_depth);
    } else {
      begin(job).distance_matrix_on_device(nodes, device_records_of<Depth>(out), max_depth);
    }
  }

  /// The targets' columns of the matrix.
  void distance_columns(Job& job, const Nodes& sources, const Nodes& targets,
                        const HostArray<std::int32_t>& out, Depth max_depth) {
    const auto columns = records_of<const NodeId>(targets);
    std::vector<Depth> depths(node_count_, kUnreached);
    const auto pick = [&](std::size_t i, std::span<const Distance> found) {
      for (const Distance one : found) depths[one.node] = one.depth;
      std::ranges::transform(columns, records_of<Depth>(out).data() + i * columns.size(),
                             [&](NodeId v) { return depths[v]; });
      for (const Distance one : found) depths[one.node] = kUnreached;
    };
    begin(job).distances(records_of<const NodeId>(sources), pick, max_depth);
  }

  nb::object pair_distances(Job& job, const Nodes& ends) {
    return to_numpy<std::int32_t>(
        without_gil([&] { return begin(job).pair_distances(records_of<const Pair>(ends)); }));
  }

  nb::tuple within(Job& job, const Nodes& sources, Depth max_depth) {
    return gather<Distance>([&](const auto& receive) {
      begin(job).distances(records_of<const NodeId>(sources), receive, max_depth);
    });
  }

  nb::tuple paths(Job& job, const Nodes& ends) {
    return gather<NodeId>(
        [&](const auto& receive) { begin(job).paths(records_of<const Pair>(ends), receive); });
  }

  nb::object betweenness(Job& job, const Nodes& sources, bool of_edges, bool with_endpoints,
                         bool normalized) {
    return to_numpy<double>(without_gil([&] {
      const Betweenness found = begin(job).betweenness(
          records_of<const NodeId>(sources),
          {.of_edges = of_edges, .with_endpoints = with_endpoints, .normalized = normalized});
      std::vector<double> scores(found.size());
      for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = found[i];
      return scores;
    }));
  }

  nb::object components(Job& job, bool strong) {
    Components found = without_gil(
        [&] { return strong ? begin(job).strong_components() : begin(job).components(); });
    return to_numpy<std::int32_t>(std::move(found.of_node));
  }

  Diameter diameter(Job& job) { return begin(job).diameter(); }
  Searcher searcher() { return searcher_.searcher(); }
  [[nodiscard]] const BatchInfo& info() const { return searcher_.info(); }

 private:
  BatchSearcher& begin(Job& job) {
    job_ = &job;
    return searcher_;
  }

  template <class T, class Field>
  static nb::object column(const Centralities& found, Field Centrality::* field) {
    std::vector<Field> values(found.by_source.size());
    std::ranges::transform(found.by_source, values.begin(), field);
    return to_numpy<T>(std::move(values));
  }

  /// Joins the streamed lists: their offsets, and their records as 32-bit numbers.
  template <class Record, class Stream>
  static nb::tuple gather(const Stream& stream) {
    std::vector<std::int64_t> offsets{0};
    std::vector<Record> records;
    {
      const GilReleased released;
      stream([&](std::size_t /*position*/, std::span<const Record> list) {
        records.insert(records.end(), list.begin(), list.end());
        offsets.push_back(std::ssize(records));
      });
    }
    return nb::make_tuple(to_numpy<std::int64_t>(std::move(offsets)),
                          to_numpy<std::int32_t>(std::move(records)));
  }

  Job* job_ = nullptr;
  NodeId node_count_;
  BatchSearcher searcher_;
};

}  // namespace

void bind_batches(nb::module_& module) {
  nb::class_<Diameter>(module, "Diameter")
      .def_ro("length", &Diameter::length)
      .def_prop_ro("source", [](const Diameter& found) { return found.ends.source; })
      .def_prop_ro("target", [](const Diameter& found) { return found.ends.target; });
  nb::class_<Batch>(module, "Batch")
      .def(nb::init<const Graph&, Device, int, unsigned, std::size_t>(), WithoutGil())
      .def(nb::init<const gpu::DeviceGraph&, Device, int, unsigned, std::size_t>(), WithoutGil())
      .def_prop_ro("device", [](const Batch& self) { return self.info().device; })
      .def_prop_ro("fallback_reason", [](const Batch& self) { return self.info().fallback_reason; })
      .def("searcher", &Batch::searcher, WithoutGil())
      .def("centrality", &Batch::centrality)
      .def("distance_matrix", &Batch::distance_matrix, WithoutGil())
      .def("distance_columns", &Batch::distance_columns, WithoutGil())
      .def("pair_distances", &Batch::pair_distances)
      .def("within", &Batch::within)
      .def("paths", &Batch::paths)
      .def("betweenness", &Batch::betweenness)
      .def("components", &Batch::components)
      .def("diameter", &Batch::diameter, WithoutGil());
}

}  // namespace bfs::python
