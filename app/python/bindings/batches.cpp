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
      : searcher_(graph, {.device = device,
                          .threads = threads,
                          .gpu = {card, nullptr, memory},
                          .progress = [this](std::uint64_t done, std::uint64_t total) {
                            return job_->report(done, total);
                          }}) {}
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch() = default;

  void centrality(Job& job, const Nodes& sources, const Output& out, std::uintptr_t stream) {
    const auto nodes = records_of<const NodeId>(sources);
    if (is_on_host(out)) {
      copy(begin(job).centrality(nodes).by_source, out);
    } else {
      begin(job).centrality_on_device(nodes, device_records_of<Centrality>(out), stream_at(stream));
    }
  }

  void distance_matrix(Job& job, const Nodes& sources, const Output& out, std::uintptr_t stream,
                       Depth max_depth) {
    const auto nodes = records_of<const NodeId>(sources);
    if (is_on_host(out)) {
      begin(job).distance_matrix(nodes, records_of<Depth>(out), max_depth);
    } else {
      begin(job).distance_matrix_on_device(nodes, device_records_of<Depth>(out), max_depth,
                                           stream_at(stream));
    }
  }

  void pair_distances(Job& job, const Nodes& ends, const Output& out, std::uintptr_t stream) {
    const auto pairs = records_of<const Pair>(ends);
    if (is_on_host(out)) {
      copy(begin(job).pair_distances(pairs), out);
    } else {
      begin(job).pair_distances_on_device(pairs, device_records_of<Depth>(out), stream_at(stream));
    }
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

  Diameter diameter(Job& job) { return begin(job).diameter(); }
  Searcher searcher() { return searcher_.searcher(); }
  [[nodiscard]] const BatchInfo& info() const { return searcher_.info(); }

 private:
  BatchSearcher& begin(Job& job) {
    job_ = &job;
    return searcher_;
  }

  static bool is_on_host(const Output& out) { return out.device_type() == nb::device::cpu::value; }

  template <class Record>
  static void copy(const std::vector<Record>& records, const Output& out) {
    const std::span<Record> room = records_of<Record>(out);
    std::copy_n(records.begin(), std::min(records.size(), room.size()), room.begin());
  }

  /// Joins the streamed lists: their offsets, and their records as 32-bit numbers.
  template <class Record, class Stream>
  static nb::tuple gather(const Stream& stream) {
    std::vector<std::int64_t> offsets{0};
    std::vector<Record> records;
    {
      const nb::gil_scoped_release released;
      stream([&](std::size_t /*position*/, std::span<const Record> list) {
        records.insert(records.end(), list.begin(), list.end());
        offsets.push_back(std::ssize(records));
      });
    }
    return nb::make_tuple(to_numpy<std::int64_t>(std::move(offsets)),
                          to_numpy<std::int32_t>(std::move(records)));
  }

  Job* job_ = nullptr;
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
      .def("centrality", &Batch::centrality, WithoutGil())
      .def("distance_matrix", &Batch::distance_matrix, WithoutGil())
      .def("pair_distances", &Batch::pair_distances, WithoutGil())
      .def("within", &Batch::within)
      .def("paths", &Batch::paths)
      .def("diameter", &Batch::diameter, WithoutGil());
}

}  // namespace bfs::python
