#include "base/escape.hpp"

#include <fmt/format.h>

namespace bfs {

std::string printable(std::string_view text, Keep keep) {
  std::string shown;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_kept = (byte >= ' ' && byte <= '~') || (byte >= 0x80 && keep == Keep::unicode);
    shown += is_kept ? std::string(1, c) : fmt::format("\\x{:02x}", byte);
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kShown = 40;
  return fmt::format("'{}{}'", printable(text.substr(0, kShown), Keep::ascii),
                     text.size() > kShown ? "..." : "");
}

}  // namespace bfs
