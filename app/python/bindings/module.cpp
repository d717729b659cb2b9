#include "bfs/error.hpp"
#include "bindings.hpp"

namespace bfs::python {
namespace {

/// The latest class is tried first, so bases must come before those derived from them.
template <class Exception>
nb::handle add_exception(nb::module_& module, const char* name, const char* doc, nb::handle bases) {
  const std::string full_name = std::string("bfs.") + name;
  PyObject* const type = PyErr_NewExceptionWithDoc(full_name.c_str(), doc, bases.ptr(), nullptr);
  module.attr(name) = nb::handle(type);
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* python_type) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Exception& error) {
          PyErr_SetObject(static_cast<PyObject*>(python_type),
                          decoded(error.what(), "backslashreplace").ptr());
        }
      },
      type);
  return type;
}

void bind_errors(nb::module_& module) {
  add_exception<InputError>(module, "InputError", "A file, graph, id or option is not valid.",
                            PyExc_ValueError);
  const nb::handle gpu =
      add_exception<GpuError>(module, "GpuError", "The GPU failed.", PyExc_RuntimeError);
  add_exception<GpuUnavailable>(module, "GpuUnavailable",
                                "There is no usable GPU, or this build has no CUDA.", gpu);
  add_exception<GpuOutOfMemory>(module, "GpuOutOfMemory", "The job does not fit the GPU.",
                                nb::make_tuple(gpu, nb::handle(PyExc_MemoryError)));
}

void bind_module(nb::module_& module) {
  nb::set_leak_warnings(false);  // an interrupted call may hold its graph until the exit

  watch_exit();
  bind_errors(module);
  nb::enum_<Device>(module, "Device")
      .value("auto", Device::automatic)
      .value("cpu", Device::cpu)
      .value("gpu", Device::gpu);
  nb::class_<Job>(module, "Job")
      .def(nb::init<>())
      .def_prop_ro("done", [](const Job& job) { return job.done.load(); })
      .def_prop_ro("total", [](const Job& job) { return job.total.load(); })
      .def("cancel", [](Job& job) { job.is_cancelled = true; });
  bind_graphs(module);
  bind_searches(module);
  bind_batches(module);
  bind_lab(module);
  bind_names(module);
  bind_networkx(module);
  bind_ordered_strong(module);
}

}  // namespace
}  // namespace bfs::python

NB_MODULE(_core, module) {  // NOLINT
  module.attr("__version__") = BFS_VERSION;
  bfs::python::bind_module(module);
}
