// bfs._core: the C++ library on arrays of node numbers. The package's Python code adds the
// callers' own ids and array types. Whatever may take long runs without the GIL.

#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bfs/gpu.hpp"

namespace bfs::python {

namespace nb = nanobind;

/// Python ends a daemon thread that asks for the GIL during the exit by unwinding its stack, which
/// would abort the process at the first C++ frame that cannot throw. Such a thread sleeps instead.
[[noreturn]] void sleep_until_exit();

/// Lets other threads run for as long as it lives. The exit gives such work time to stop.
class GilReleased {
 public:
  GilReleased();
  GilReleased(const GilReleased&) = delete;
  GilReleased& operator=(const GilReleased&) = delete;
  ~GilReleased();

 private:
  PyThreadState* state_;
};

template <class Work>
auto without_gil(const Work& work) {
  const GilReleased released;
  return work();
}

bool is_exiting();

using WithoutGil = nb::call_guard<GilReleased>;

template <class T>
using HostArray = nb::ndarray<T, nb::c_contig, nb::device::cpu>;
using DeviceArray = nb::ndarray<nb::c_contig>;  // in a card's memory, or managed

/// Where a call's progress is left for another thread, which may ask it to stop.
struct Job {
  bool report(std::uint64_t now_done, std::uint64_t now_total) {
    done = now_done;
    total = now_total;
    return !is_cancelled && !is_exiting();
  }

  std::atomic<std::uint64_t> done = 0;
  std::atomic<std::uint64_t> total = 0;
  std::atomic<bool> is_cancelled = false;
};

/// An array's bytes as records, such as Edge or Visit.
template <class Record, class Array>
std::span<Record> records_of(const Array& array) {
  return {reinterpret_cast<Record*>(array.data()), array.nbytes() / sizeof(Record)};
}

template <class Record, class Array>
gpu::Span<Record> device_records_of(const Array& array) {
  const std::span<Record> records = records_of<Record>(array);
  return {records.data(), records.size()};
}

/// A NumPy array that takes over the vector.
template <class T, class Record>
nb::object to_numpy(std::vector<Record> records) {
  using Owner = std::vector<Record>;
  auto owner = std::make_unique<Owner>(std::move(records));
  const nb::capsule deleter(owner.get(),
                            [](void* held) noexcept { delete static_cast<Owner*>(held); });
  Owner& held = *owner.release();
  const std::size_t size = held.size() * sizeof(Record) / sizeof(T);
  return nb::ndarray<nb::numpy, T>(held.data(), {size}, deleter).cast();
}

inline gpu::Stream stream_at(std::uintptr_t handle) {
  return reinterpret_cast<gpu::Stream>(handle);  // NOLINT(performance-no-int-to-ptr)
}

/// Names and paths need not be UTF-8. `errors` is a handler of Python's codecs.
inline nb::object decoded(std::string_view text, const char* errors) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), errors));
}

void watch_exit();
void bind_graphs(nb::module_& module);
void bind_searches(nb::module_& module);
void bind_batches(nb::module_& module);
void bind_lab(nb::module_& module);
void bind_names(nb::module_& module);
void bind_networkx(nb::module_& module);
void bind_ordered_strong(nb::module_& module);

}  // namespace bfs::python
