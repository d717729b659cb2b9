#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <new>

#include "bindings.hpp"

namespace bfs::python {

void bind_searches(nb::module_& module) {
  nb::class_<Searcher>(module, "Searcher")
      .def_prop_ro("device", [](const Searcher& self) { return self.info().device; })
      .def_prop_ro("fallback_reason",
                   [](const Searcher& self) { return self.info().fallback_reason; })
      .def("fork", &Searcher::fork, WithoutGil())
      .def("search", [](Searcher& self, std::vector<NodeId> sources, Depth max_depth, NodeId target,
                        const HostArray<std::int32_t>& result) {
        const GilReleased released;
        self.search({std::move(sources), max_depth, target});
        const std::span<const Visit> visits = self.visits();
        const std::span<Visit> copy = records_of<Visit>(result);
        std::ranges::copy(visits.first(std::min(visits.size(), copy.size())), copy.begin());
      });

  module.def("nearest_sources", [](const HostArray<const std::int32_t>& visits) {
    return to_numpy<std::int32_t>(
        without_gil([&] { return nearest_sources(records_of<const Visit>(visits)); }));
  });

  nb::class_<gpu::Searcher>(module, "DeviceSearcher")
      .def(
          "__init__",
          [](gpu::Searcher* self, const gpu::DeviceGraph& graph, std::uintptr_t stream) {
            new (self) gpu::Searcher(graph, stream_at(stream));
          },
          WithoutGil())
      .def(
          "search",
          [](gpu::Searcher& self, std::vector<NodeId> sources, Depth max_depth, NodeId target,
             const DeviceArray& visits, std::uintptr_t stream) {
            self.search({std::move(sources), max_depth, target}, device_records_of<Visit>(visits),
                        stream_at(stream));
          },
          WithoutGil());
}

}  // namespace bfs::python
