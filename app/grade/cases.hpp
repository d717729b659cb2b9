// The circuits that programs are run on.

#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bfs/circuit.hpp"

namespace bfs::app {

/// A small circuit that is built to expose one mistake, and to forgive others where it can.
struct GradeCase {
  std::string name;
  std::string about;
  Circuit circuit;
};

/// From the simplest to the hardest.
std::vector<std::string> grade_case_names();

/// `name` must be one of those.
GradeCase grade_case(const std::string& name);

/// Parents that each have leaves of their own, after `unused` nodes.
Circuit separate_rows(std::size_t parents, std::size_t degree, std::size_t unused = 0);

/// Only the parents at the given places in the frontier have a leaf.
Circuit sparse_rows(std::size_t parents, const std::vector<std::size_t>& with_leaf);

/// The last threads find their one node after a long wait. The first find nothing, in rows of
/// about `delay` visited nodes.
Circuit uneven_rows(std::size_t delay);

/// Each gate and input, at each place in a row, below parents of each gate, input and output.
Circuit every_gate_under_every_parent();

/// One row that names nodes 1, 2 and 3 in turn, `times` over. Node 1 is visited.
Circuit repeating_row(std::size_t times);

/// Appends frontier nodes that have no neighbors.
Circuit with_idle_parents(Circuit circuit, std::size_t count);

}  // namespace bfs::app
