// Reports what is wrong with a result, for both verify and grade.

#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <string_view>

#include "lab/verify.hpp"

namespace bfs::app {

inline void add_exact_flag(CLI::App& command, bool& exact) {
  command.add_flag("--exact", exact,
                   "Demand the sequential answer where a node has several parents");
}

inline void print_faults(const Faults& faults, std::string_view indent) {
  for (const auto& [kind, fault] : faults) {
    fmt::print("{}{} ({}): {}{}\n", indent, fault_name(kind), fault.count,
               fmt::join(fault.examples, "; "), fault.count > fault.examples.size() ? "; ..." : "");
  }
}

}  // namespace bfs::app
