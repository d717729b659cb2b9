// What the tests of an expected.tsv share.

#pragma once

#include <array>
#include <sstream>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace bfs::test {

/// The first so many cells of each row below the heading.
template <std::size_t kColumns>
std::vector<std::array<std::string, kColumns>> rows_of_tsv(const std::string& text) {
  std::vector<std::array<std::string, kColumns>> rows;
  std::istringstream table(text.substr(text.find('\n') + 1));
  for (std::string line; std::getline(table, line);) {
    std::istringstream row(line);
    for (std::string& cell : rows.emplace_back()) std::getline(row, cell, '\t');
  }
  return rows;
}

/// Prints "reached max_depth depth_sum", and has the status of `bfs run`.
inline Outcome sum_up_search(const Scratch& folder, const std::string& arguments) {
  return run(folder, "set -o pipefail; bfs run " + arguments +
                         " --output - | awk -F, 'NR > 1 { n++; sum += $2; if ($2 > max) max = $2 }"
                         " END { print n, max + 0, sum }'");
}

}  // namespace bfs::test
