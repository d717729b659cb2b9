#include "io/graph/stated_facts.hpp"

#include <fmt/format.h>

#include "io/fields.hpp"

namespace bfs::io {

void StatedFacts::read(const TextScanner& scanner, std::string_view comment) {
  const std::string text =
      lowercase(comment.substr(std::min(comment.find_first_not_of("#% \t"), comment.size())));
  std::string_view rest = text;
  const std::string_view first = take_field(rest);
  const bool has_percent = comment.find('%') < comment.find_first_not_of("% \t");
  const auto declare = [&](std::string_view count) {
    if (const auto value = parse_count(count)) {
      edges = *value;
      edges_line = scanner.line_number();
    }
  };
  if (has_percent && first == "bip") {
    scanner.fail(
        "this KONECT network is bipartite: its two columns number different sets of "
        "nodes. Give them distinct ids and remove this line");
  }
  if ((has_percent && (first == "sym" || first == "asym")) || text.starts_with("directed graph") ||
      text.starts_with("undirected graph")) {
    is_konect = has_percent;
    has_removals = has_percent && take_field(rest) == "dynamic";
    undirected = first == "sym" || first == "undirected";
    direction_reason = fmt::format("the file says {}", first);
  } else if (first == "nodes:" && text.find("edges:") != std::string::npos) {
    rest = std::string_view(text).substr(text.find("edges:") + 6);
    declare(take_field(rest));
  } else if (has_percent && parse_count(first) && count_fields(text) == 3) {
    if (is_konect || first == take_field(rest)) declare(is_konect ? first : take_field(rest));
  }
}

}  // namespace bfs::io
