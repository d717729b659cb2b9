// Two columns of text, as the names of the ends of edges.

#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>

#include "bfs/names.hpp"
#include "bindings.hpp"

namespace bfs::python {
namespace {

/// Offsets into UTF-8 bytes, as in Arrow. With codes, row i has the text numbered codes[i].
using TextColumn = std::tuple<HostArray<const std::int64_t>, HostArray<const std::uint8_t>,
                              std::optional<HostArray<const std::int32_t>>>;

std::string_view text_at(const TextColumn& column, std::size_t row) {
  const auto& [offsets, bytes, codes] = column;
  const std::int64_t* const ends =
      offsets.data() + (codes ? static_cast<std::size_t>(codes->data()[row]) : row);
  return {reinterpret_cast<const char*>(bytes.data()) + ends[0],
          static_cast<std::size_t>(ends[1] - ends[0])};
}

/// The offsets and bytes of a list; None unless it holds only plain strings of valid Unicode.
nb::object pack_text(const nb::list& strings) {
  constexpr Py_ssize_t kLookAhead = 16;
  const Py_ssize_t count = PyList_Size(strings.ptr());
  std::vector<std::int64_t> offsets{0};
  offsets.reserve(static_cast<std::size_t>(count) + 1);
  std::vector<char> bytes;
  for (Py_ssize_t i = 0; i < count; ++i) {
    if (i + kLookAhead < count) __builtin_prefetch(PyList_GetItem(strings.ptr(), i + kLookAhead));
    PyObject* const string = PyList_GetItem(strings.ptr(), i);
    Py_ssize_t size = 0;
    const char* const text =
        PyUnicode_CheckExact(string) ? PyUnicode_AsUTF8AndSize(string, &size) : nullptr;
    if (text == nullptr) {
      PyErr_Clear();
      return nb::none();
    }
    bytes.insert(bytes.end(), text, text + size);
    offsets.push_back(std::ssize(bytes));
  }
  return nb::make_tuple(to_numpy<std::int64_t>(std::move(offsets)),
                        to_numpy<std::uint8_t>(std::move(bytes)));
}

nb::list number_text(const TextColumn& sources, const TextColumn& targets,
                     const HostArray<NodeId>& edges) {
  const auto ends = [&](std::size_t row) {
    return std::array{text_at(sources, row), text_at(targets, row)};
  };
  nb::list names;
  for (const std::string_view name :
       without_gil([&] { return number_names(ends, records_of<Edge>(edges)); }))
    names.append(decoded(name, "surrogateescape"));
  return names;
}

}  // namespace

void bind_names(nb::module_& module) {
  module.def("pack_text", pack_text);
  module.def("number_text", number_text);
}

}  // namespace bfs::python
