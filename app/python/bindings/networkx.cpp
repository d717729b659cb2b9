// The results of ordered searches as the objects that NetworkX returns. They keep the GIL, since
// most of their time goes into those objects.

#include <cxxabi.h>

#include <utility>

#include "ordered_search.hpp"

namespace bfs::python {
namespace {

using Steps = std::span<const OrderedSearch::Step>;

void put(const nb::dict& dict, nb::handle key, nb::handle value) {
  if (PyDict_SetItem(dict.ptr(), key.ptr(), value.ptr()) != 0) throw nb::python_error();
}

nb::dict lengths_of(const LazyRows& rows, Steps steps, nb::handle source) {
  nb::dict lengths;
  nb::object depth = nb::int_(0);
  put(lengths, source, depth);
  for (std::size_t i = 1; i < steps.size(); ++i) {
    if (steps[i].depth != steps[i - 1].depth) depth = nb::int_(steps[i].depth);
    put(lengths, rows.name(steps[i].node), depth);
  }
  return lengths;
}

nb::dict paths_of(const LazyRows& rows, Steps steps, nb::handle source, bool ends_at_source) {
  nb::dict paths;
  std::vector<nb::object> lists;
  lists.reserve(steps.size());
  nb::list last;
  last.append(source);
  put(paths, source, lists.emplace_back(checked(PySequence_List(last.ptr()))));
  for (const OrderedSearch::Step step : steps.subspan(1)) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    last[0] = rows.name(step.node);
    PyObject* const before = lists[step.parent].ptr();
    lists.push_back(checked(ends_at_source ? PySequence_Concat(last.ptr(), before)
                                           : PySequence_Concat(before, last.ptr())));
    put(paths, rows.name(step.node), lists.back());
  }
  return paths;
}

nb::set nodes_of(const LazyRows& rows, Steps steps, nb::handle source, Depth least_depth) {
  nb::set nodes;
  for (const OrderedSearch::Step step : steps) {
    if (step.depth >= least_depth) nodes.add(step.depth == 0 ? source : rows.name(step.node));
  }
  return nodes;
}

class NetworkxSearches {
 public:
  NetworkxSearches(nb::handle outward, nb::handle inward, const nb::dict& numbers,
                   const nb::list& kept)
      : search_(LazyRows(outward, inward, numbers, kept)) {}

  /// Gives make(rows, steps).
  template <class Make>
  auto spread(nb::handle source, bool inward, double cutoff, const Make& make) {
    return alone([&](OrderedSearch& search) {
      return make(search.rows, search.spread(source, inward, cutoff, OrderedSearch::kAnyWork));
    });
  }

  nb::list path(nb::handle source, nb::handle target) {
    return alone([&](OrderedSearch& search) {
      nb::list names;
      for (const NodeId v : search.meet(source, target, OrderedSearch::kAnyWork))
        names.append(search.rows.name(v));
      return names;
    });
  }

  nb::set component(nb::handle source, std::size_t most_nodes) {
    return alone([&](OrderedSearch& search) {
      const Steps steps = search.component(source, most_nodes, OrderedSearch::kAnyWork);
      return nodes_of(search.rows, steps, source, 0);
    });
  }

  /// Begins a search, to tell whether it is long enough to repay NetworkX's handing it over.
  template <class Begin>
  bool repays(const Begin& begin) {
    if (calls_to_skip_ > 0) {
      --calls_to_skip_;
      return false;
    }
    return alone([&](OrderedSearch& search) {
      LazyRows& rows = search.rows;
      rows.converted_rows = rows.converted_arcs = 0;
      begin(search, kLeastWork);
      if (search.work > kLeastWork) return true;
      // NetworkX will read again what was just converted, so only some of such calls may do that.
      const std::size_t spent =
          OrderedSearch::kWorkOfNode * rows.converted_rows + rows.converted_arcs;
      calls_to_skip_ = spent * kCallsForWaste / (search.work + kWorkOfDeclining);
      return false;
    });
  }

 private:
  // As OrderedSearch counts work. Handing a call over costs NetworkX about a quarter of the least.
  static constexpr std::size_t kLeastWork = 2000;
  static constexpr std::size_t kWorkOfDeclining = 200;
  static constexpr std::size_t kCallsForWaste = 12;

  /// A node's own __hash__ may let another thread in, or meet the interpreter's exit.
  template <class Work>
  std::invoke_result_t<Work, OrderedSearch&> alone(const Work& work) {
    const bool was_busy = std::exchange(is_busy_, true);
    try {
      if (was_busy) {
        const nb::dict numbers;
        const nb::list kept;
        OrderedSearch spare(search_.rows.afresh(numbers, kept));
        return work(spare);
      }
      auto result = work(search_);
      is_busy_ = false;
      return result;
    } catch (const abi::__forced_unwind&) {
      sleep_until_exit();
    } catch (...) {
      if (!was_busy) is_busy_ = false;
      throw;
    }
  }

  OrderedSearch search_;
  bool is_busy_ = false;
  std::size_t calls_to_skip_ = 0;
};

}  // namespace

void bind_networkx(nb::module_& module) {
  using Self = NetworkxSearches;
  nb::class_<Self>(module, "OrderedSearches")
      .def(nb::init<nb::handle, nb::handle, const nb::dict&, const nb::list&>())
      .def("lengths",
           [](Self& self, nb::handle source, bool inward, double cutoff) {
             return self.spread(source, inward, cutoff, [&](const LazyRows& rows, Steps steps) {
               return lengths_of(rows, steps, source);
             });
           })
      .def("paths",
           [](Self& self, nb::handle source, bool inward, double cutoff) {
             return self.spread(source, inward, cutoff, [&](const LazyRows& rows, Steps steps) {
               return paths_of(rows, steps, source, inward);
             });
           })
      .def("nodes",
           [](Self& self, nb::handle source, bool inward, double cutoff, Depth least_depth) {
             return self.spread(source, inward, cutoff, [&](const LazyRows& rows, Steps steps) {
               return nodes_of(rows, steps, source, least_depth);
             });
           })
      .def("totals",
           [](Self& self, nb::handle source, bool inward, double cutoff) {
             return self.spread(source, inward, cutoff, [](const LazyRows& /*rows*/, Steps steps) {
               std::uint64_t depth_sum = 0;
               for (const auto step : steps) depth_sum += step.depth;
               return nb::make_tuple(steps.size(), steps.back().depth, depth_sum);
             });
           })
      .def("path", &Self::path)
      .def("component", &Self::component)
      .def("spread_repays",
           [](Self& self, nb::handle source, bool inward, double cutoff) {
             return self.repays([&](OrderedSearch& search, std::size_t most_work) {
               search.spread(source, inward, cutoff, most_work);
             });
           })
      .def("component_repays",
           [](Self& self, nb::handle source) {
             return self.repays([&](OrderedSearch& search, std::size_t most_work) {
               search.component(source, search.rows.graph_size(), most_work);
             });
           })
      .def("path_repays", [](Self& self, nb::handle source, nb::handle target) {
        return self.repays([&](OrderedSearch& search, std::size_t most_work) {
          search.meet(source, target, most_work);
        });
      });
}

}  // namespace bfs::python
