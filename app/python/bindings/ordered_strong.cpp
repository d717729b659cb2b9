// Strong components in the order in which NetworkX yields them, which numbers the nodes of its
// `condensation`. That order is a depth-first search's through its own rows, so the library's
// sorted rows cannot give it. Each row is read once and only as far as need be, so nothing is
// converted.

#include <cxxabi.h>

#include "lazy_rows.hpp"

namespace bfs::python {
namespace {

/// Gabow's path-based search, which stops after each component.
class OrderedStrongComponents {
 public:
  explicit OrderedStrongComponents(const nb::object& rows)
      : rows_(rows), roots_(nb::iter(rows)), node_count_(nb::len(rows)) {}

  nb::set next() {
    try {
      return search();
    } catch (const abi::__forced_unwind&) {
      sleep_until_exit();
    }
  }

 private:
  struct Frame {
    nb::object node;
    nb::object neighbors;  // an iterator
    std::size_t number;
  };

  static nb::object next_of(nb::handle iterator) {
    nb::object item = nb::steal(PyIter_Next(iterator.ptr()));
    if (!item.is_valid() && PyErr_Occurred() != nullptr) throw nb::python_error();
    return item;
  }

  nb::set search() {
    while (true) {
      const nb::object node = next_of(path_.empty() ? roots_ : path_.back().neighbors);
      if (node.is_valid()) {
        meet(node);
        // Once all nodes are met and the whole path is on a cycle, no arc can change the answer.
        if (is_placed_.size() == node_count_ && starts_.size() == 1) {
          while (path_.size() > 1) leave();
          return close();
        }
      } else if (path_.empty()) {
        throw nb::stop_iteration();
      } else if (starts_.back() == path_.back().number) {
        return close();
      } else {
        leave();
      }
    }
  }

  void meet(const nb::object& node) {
    if (PyObject* const known = PyDict_GetItemWithError(numbers_.ptr(), node.ptr())) {
      const std::size_t number = PyLong_AsSize_t(known);
      while (!is_placed_[number] && starts_.back() > number) starts_.pop_back();
      return;
    }
    if (PyErr_Occurred() != nullptr || PyErr_CheckSignals() != 0) throw nb::python_error();
    const std::size_t number = is_placed_.size();
    nb::object neighbors = nb::iter(checked(PyObject_GetItem(rows_.ptr(), node.ptr())));
    numbers_[node] = number;
    path_.push_back({node, std::move(neighbors), number});
    starts_.push_back(number);
    is_placed_.push_back(false);
  }

  void leave() {
    path_.back().neighbors.reset();
    left_.push_back(std::move(path_.back()));
    path_.pop_back();
  }

  /// The component that starts at the end of the path.
  nb::set close() {
    const std::size_t start = starts_.back();
    starts_.pop_back();
    nb::set component;
    for (leave(); !left_.empty() && left_.back().number >= start; left_.pop_back()) {
      component.add(left_.back().node);
      is_placed_[left_.back().number] = true;
    }
    return component;
  }

  nb::object rows_;
  nb::object roots_;
  std::size_t node_count_;
  nb::dict numbers_;  // in the order of meeting
  std::vector<bool> is_placed_;
  std::vector<Frame> path_;
  std::vector<Frame> left_;          // and not yet placed in a component
  std::vector<std::size_t> starts_;  // the first of each stretch of the path that lies on a cycle
};

}  // namespace

void bind_ordered_strong(nb::module_& module) {
  nb::class_<OrderedStrongComponents>(module, "OrderedStrongComponents")
      .def(nb::init<const nb::object&>())
      .def("__iter__", [](nb::handle self) { return nb::borrow(self); })
      .def("__next__", &OrderedStrongComponents::next);
}

}  // namespace bfs::python
