#include <nanobind/stl/string.h>

#include "bfs/step.hpp"
#include "bindings.hpp"

namespace bfs::python {
namespace {

template <class Record, class T>
std::vector<Record> vector_of(const HostArray<const T>& array) {
  const auto records = records_of<const Record>(array);
  return {records.begin(), records.end()};
}

nb::tuple read_circuit_arrays(const nb::bytes& offsets, const nb::bytes& neighbors,
                              const nb::bytes& nodes, const nb::bytes& frontier) {
  const CircuitFiles files{offsets.c_str(), neighbors.c_str(), nodes.c_str(), frontier.c_str()};
  Circuit circuit = [&] {
    const GilReleased released;
    return read_circuit(files);
  }();
  return nb::make_tuple(to_numpy<std::int64_t>(std::move(circuit.offsets)),
                        to_numpy<std::int32_t>(std::move(circuit.neighbors)),
                        to_numpy<std::int8_t>(std::move(circuit.nodes)),
                        to_numpy<std::int32_t>(std::move(circuit.frontier)));
}

StepResult step_arrays(const HostArray<const EdgeCount>& offsets,
                       const HostArray<const NodeId>& neighbors,
                       const HostArray<const std::int8_t>& nodes,
                       const HostArray<const NodeId>& frontier, Strategy strategy, Device device,
                       int card, const LaunchShape& shape) {
  static_assert(sizeof(Node) == 4, "a row of input3 is four bytes");
  return step({vector_of<EdgeCount>(offsets), vector_of<NodeId>(neighbors), vector_of<Node>(nodes),
               vector_of<NodeId>(frontier)},
              {strategy, device, shape, {card}});
}

}  // namespace

void bind_lab(nb::module_& module) {
  nb::enum_<Strategy>(module, "Strategy")
      .value("fastest", Strategy::fastest)
      .value("sequential", Strategy::sequential)
      .value("global_queue", Strategy::global_queue)
      .value("block_queue", Strategy::block_queue)
      .value("scan", Strategy::scan);
  nb::class_<LaunchShape>(module, "LaunchShape").def(nb::init<unsigned, unsigned, unsigned>());
  nb::class_<StepResult>(module, "StepResult")
      .def("outputs",
           [](const StepResult& result) { return to_numpy<std::int8_t>(result.outputs); })
      .def("next_level",
           [](const StepResult& result) { return to_numpy<std::int32_t>(result.next_level); })
      .def_ro("device", &StepResult::device)
      .def_ro("step_ms", &StepResult::step_ms)
      .def_ro("fallback_reason", &StepResult::fallback_reason);
  module.def("read_circuit", read_circuit_arrays);
  module.def("step", step_arrays, WithoutGil());
}

}  // namespace bfs::python
