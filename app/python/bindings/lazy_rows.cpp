#include "lazy_rows.hpp"

namespace bfs::python {

void LazyRows::keep(nb::handle object) const {
  if (PyList_Append(kept_.ptr(), object.ptr()) != 0) throw nb::python_error();
}

NodeId LazyRows::start(nb::handle node) {
  checked(PyObject_GetItem(mappings_[0].ptr(), node.ptr()));
  return number(node, false);
}

NodeId LazyRows::number(nb::handle node, bool is_graphs_own) {
  if (PyObject* const known = PyDict_GetItemWithError(numbers_.ptr(), node.ptr())) {
    const auto v = static_cast<NodeId>(PyLong_AsLong(known));
    if (is_graphs_own && !has_own_name_[v]) {
      keep(node);
      names_[v] = node.ptr();
      has_own_name_[v] = true;
    }
    return v;
  }
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
  const auto v = static_cast<NodeId>(names_.size());
  names_.push_back(node.ptr());
  has_own_name_.push_back(is_graphs_own);
  rows_.emplace_back();
  if (PyDict_SetItem(numbers_.ptr(), node.ptr(), nb::int_(v).ptr()) != 0) throw nb::python_error();
  return v;
}

const std::vector<NodeId>* LazyRows::convert(NodeId v, bool inward, std::size_t most_new) {
  const std::size_t side = inward && is_directed() ? 1 : 0;
  const nb::object original = checked(PyObject_GetItem(mappings_.at(side).ptr(), names_[v]));
  const std::size_t size = nb::len(original);
  if (size > most_new) return nullptr;
  Row& row = rows_[v].at(side);
  row.neighbors.clear();
  row.neighbors.reserve(size);
  if (PyDict_CheckExact(original.ptr())) {  // with no iterator to allocate
    PyObject* node = nullptr;
    for (Py_ssize_t place = 0; PyDict_Next(original.ptr(), &place, &node, nullptr) != 0;)
      row.neighbors.push_back(number(nb::borrow(node), true));
  } else {
    for (const nb::handle node : original) row.neighbors.push_back(number(node, true));
  }
  if (!original.is(row.original)) keep(original);
  row.original = original.ptr();
  ++converted_rows;
  converted_arcs += size;
  return &row.neighbors;
}

}  // namespace bfs::python
