// Cells of an edge list that are read as they stand, but were probably not meant so.

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "bfs/graph_file.hpp"

namespace bfs::io {

enum class Oddity : std::uint8_t { missing_value, rounded_id, heading, comment, removal };

class OddCells {
 public:
  void note(Oddity oddity, std::string_view text, std::uint64_t line);

  /// Notes an id that marks a missing value or was rounded. Quotes make a mark a name.
  void check_id(std::string_view id, bool is_quoted, std::uint64_t line);

  void merge(const OddCells& other);

  /// One for each kind, with its count and first line, or else one for what only all ids show.
  [[nodiscard]] std::vector<std::string> warnings(const NodeLabels& labels) const;

 private:
  struct Sighting {
    std::uint64_t count = 0;
    std::uint64_t line = UINT64_MAX;
    std::string text;
  };

  std::map<Oddity, Sighting> sightings_;
};

}  // namespace bfs::io
