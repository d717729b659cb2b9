// Numbers two columns of text with the table that the file reader uses.

#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>

#include "base/parallel.hpp"
#include "bindings.hpp"
#include "io/graph/name_table.hpp"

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

/// Fills the edges, and returns the names in the order in which they first appear.
std::vector<std::string_view> number_rows(io::NameTable& table, const TextColumn& sources,
                                          const TextColumn& targets, std::span<Edge> edges) {
  constexpr std::size_t kRowsPerPiece = 1 << 13;
  const auto scope = ThreadScope::for_job(edges.size());
  for_each_piece(edges.size(), kRowsPerPiece, [&](std::size_t first, std::size_t last) {
    std::vector<std::string_view> ids(2 * (last - first));
    for (std::size_t row = first; row < last; ++row) {
      ids[2 * (row - first)] = text_at(sources, row);
      ids[2 * (row - first) + 1] = text_at(targets, row);
    }
    table.number(ids, 2 * first, edges.subspan(first, last - first));
  });
  const std::vector<io::NameTable::Entry> entries = table.entries();
  std::vector<NodeId> numbers(entries.size(), kNoNode);
  std::vector<std::string_view> names;
  const auto in_order = [&](NodeId entry) {
    if (numbers[entry] == kNoNode) {
      numbers[entry] = static_cast<NodeId>(names.size());
      names.push_back(entries[entry].id);
    }
    return numbers[entry];
  };
  for (Edge& edge : edges) edge = {in_order(edge.from), in_order(edge.to)};
  return names;
}

nb::list number_text(const TextColumn& sources, const TextColumn& targets,
                     const HostArray<NodeId>& edges) {
  io::NameTable table;
  nb::list names;
  for (const std::string_view name :
       without_gil([&] { return number_rows(table, sources, targets, records_of<Edge>(edges)); }))
    names.append(decoded(name, "surrogateescape"));
  return names;
}

}  // namespace

void bind_names(nb::module_& module) {
  module.def("pack_text", pack_text);
  module.def("number_text", number_text);
}

}  // namespace bfs::python
