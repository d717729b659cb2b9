// A NetworkX graph's rows as numbers, in its own order. Each row is converted when a search first
// reads it, which costs about what NetworkX pays to read it, so a conversion never has to be
// repaid.

#pragma once

#include <array>
#include <deque>

#include "bindings.hpp"

namespace bfs::python {

/// For the result of a call of Python that gives a new reference, or null on an error.
inline nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

/// It owns no Python object, so that the garbage collector sees every reference: `numbers` and
/// `kept` hold what it points to, and the caller holds them and the two mappings.
class LazyRows {
 public:
  /// Each mapping takes a node to its neighbors. An undirected graph has the same one twice.
  LazyRows(nb::handle outward, nb::handle inward, nb::handle numbers, nb::handle kept)
      : mappings_{outward, inward}, numbers_(numbers), kept_(kept) {}

  /// Of the same graph, with nothing converted.
  [[nodiscard]] LazyRows afresh(nb::handle numbers, nb::handle kept) const {
    return {mappings_[0], mappings_[1], numbers, kept};
  }

  [[nodiscard]] bool is_directed() const { return !mappings_[0].is(mappings_[1]); }
  [[nodiscard]] std::size_t graph_size() const { return nb::len(mappings_[0]); }

  /// Of a node that a caller names. Throws KeyError if it is not in the graph.
  NodeId start(nb::handle node);

  [[nodiscard]] nb::handle name(NodeId v) const { return names_[v]; }

  /// Valid until that row is asked for again. Returns nothing, and converts nothing, if that would
  /// take more than `most_new` neighbors.
  const std::vector<NodeId>* row(NodeId v, bool inward, std::size_t most_new) {
    Row& row = rows_[v][inward && is_directed() ? 1 : 0];
    // NetworkX clears its cache only after a call such as add_edges_from has ended well. Until then
    // rows only grow, or only shrink, so the size shows whether one has changed.
    const bool is_current =
        row.original != nullptr && PyObject_Size(row.original) == std::ssize(row.neighbors);
    return is_current ? &row.neighbors : convert(v, inward, most_new);
  }

  std::size_t converted_rows = 0;
  std::size_t converted_arcs = 0;

 private:
  struct Row {
    PyObject* original = nullptr;
    std::vector<NodeId> neighbors;
  };

  NodeId number(nb::handle node, bool is_graphs_own);
  const std::vector<NodeId>* convert(NodeId v, bool inward, std::size_t most_new);
  void keep(nb::handle object) const;

  std::array<nb::handle, 2> mappings_;
  nb::handle numbers_;
  nb::handle kept_;
  std::vector<PyObject*> names_;

  /// A caller may name a node by an equal object of another type, such as 3.0, which must not turn
  /// up in later results.
  std::vector<bool> has_own_name_;
  std::deque<std::array<Row, 2>> rows_;
};

}  // namespace bfs::python
