// Escapes the control characters in users' text, which could otherwise steer a terminal.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bfs {

enum class Keep : std::uint8_t { unicode, ascii };

/// With control characters, and whatever else is not to be kept, as \xNN.
std::string printable(std::string_view text, Keep keep = Keep::unicode);

/// A piece of a file for a message: quoted, short, and with no invisible character.
std::string quote(std::string_view text);

}  // namespace bfs
