#include "route/grid_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "bfs/error.hpp"
#include "io/archive.hpp"
#include "io/fields.hpp"
#include "io/text_scanner.hpp"
#include "route/png_file.hpp"

namespace bfs::app {
namespace {

using io::ReadError;

GridMap map_of_size(std::uint64_t width, std::uint64_t height) {
  if (width == 0 || height == 0 || width > kMostCells / height) {
    throw ReadError(
        fmt::format("it is {} x {}, and a map has 1 to {} cells", width, height, kMostCells));
  }
  return {static_cast<NodeId>(width), static_cast<NodeId>(height), {}};
}

GridMap read_png_map(io::ByteSource& bytes) {
  PngReader png(bytes);
  GridMap map = map_of_size(png.width(), png.height());
  map.is_open = png.read_gray();
  for (std::uint8_t& cell : map.is_open) cell = cell >= 128 ? 1 : 0;
  return map;
}

/// Netpbm's gray map: P2 or P5, the width, the height and white's value, and then the cells as text
/// or as bytes.
class PgmReader {
 public:
  explicit PgmReader(io::ByteSource& bytes) : bytes_(bytes) {}

  GridMap read() {
    next();
    const bool is_text = next() == '2';
    const std::uint64_t width = number("the width");
    GridMap map = map_of_size(width, number("the height"));
    const std::uint64_t white = number("the value of white");
    if (white == 0 || white > 0xFFFF) fail("white must be from 1 to 65535");
    for (NodeId cell = 0; cell < map.cells(); ++cell) {
      std::uint64_t value = is_text ? number("a cell") : byte();
      if (!is_text && white > 0xFF) value = value << 8 | byte();
      if (value > white)
        fail(fmt::format("a cell has the value {}, and white is {}", value, white));
      map.is_open.push_back(2 * value >= white ? 1 : 0);
    }
    for (int c = next(); c != kEnd; c = next()) {
      if (std::isspace(c) == 0) fail("there are more cells than the width and the height say");
    }
    return map;
  }

 private:
  static constexpr int kEnd = -1;

  int next() {
    if (at_ == chunk_.size()) {
      chunk_.resize(1 << 16);
      chunk_.resize(bytes_.read(chunk_.data(), chunk_.size()));
      at_ = 0;
    }
    return at_ == chunk_.size() ? kEnd : static_cast<unsigned char>(chunk_[at_++]);
  }

  std::uint64_t byte() {
    const int c = next();
    if (c == kEnd) fail("the image is truncated");
    return static_cast<std::uint64_t>(c);
  }

  /// It also takes the one blank after the number.
  std::uint64_t number(const char* what) {
    std::string word;
    bool is_comment = false;
    for (int c = next(); c != kEnd; c = next()) {
      is_comment = (is_comment || c == '#') && c != '\n' && c != '\r';
      const bool is_blank = is_comment || std::isspace(c) != 0;
      if (!is_blank) word += static_cast<char>(c);
      if (is_blank && !is_comment && !word.empty()) {
        ends_line_ = c == '\n';
        break;
      }
      line_ += c == '\n' ? 1 : 0;
    }
    const std::optional<std::uint64_t> value = parse_count(word);
    if (!value)
      fail(fmt::format("expected {}, found {}", what, word.empty() ? "the end" : quote(word)));
    line_ += ends_line_ ? 1 : 0;
    return value.value_or(0);
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw ReadError(fmt::format("line {}: {}", line_, cause));
  }

  io::ByteSource& bytes_;
  std::string chunk_;
  std::size_t at_ = 0;
  std::uint64_t line_ = 1;
  bool ends_line_ = false;
};

/// Lines with the type, the height and the width, the word "map", and then a letter for each cell.
GridMap read_moving_ai(io::TextScanner scanner) {
  std::optional<std::uint64_t> width;
  std::optional<std::uint64_t> height;
  std::string_view line;
  for (std::string key; key != "map";) {
    const bool has_line = scanner.next_line(line);
    key = io::lowercase(io::take_field(line));
    if (key == "width") width = parse_count(io::take_field(line));
    if (key == "height") height = parse_count(io::take_field(line));
    if (!has_line ||
        (key != "type" && key != "width" && key != "height" && key != "map" && !key.empty())) {
      scanner.fail("expected a PNG, a PGM, or a Moving AI map's type, height, width and 'map'");
    }
  }
  if (!width || !height) scanner.fail("the header must give a height and a width");
  GridMap map = map_of_size(width.value_or(0), height.value_or(0));
  while (scanner.next_line(line)) {
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t")));
    if (line.empty()) continue;
    if (const std::size_t bad = line.find_first_not_of(".GS@OTW"); bad != std::string_view::npos) {
      scanner.fail(quote(line.substr(bad, 1)) +
                   " is no cell: . G and S are open, and @ O T and W blocked");
    }
    if (line.size() != map.width)
      scanner.fail(fmt::format("the row has {} cells, not {}", line.size(), map.width));
    if (map.is_open.size() == map.cells())
      scanner.fail(fmt::format("there are more than {} rows", map.height));
    for (const char cell : line)
      map.is_open.push_back(cell == '.' || cell == 'G' || cell == 'S' ? 1 : 0);
  }
  if (map.is_open.size() < map.cells()) {
    scanner.fail(fmt::format("there are {} rows, not {}; is it truncated?",
                             map.is_open.size() / map.width, map.height));
  }
  return map;
}

}  // namespace

GridMap read_map(const std::string& path) {
  const std::string name = path == "-" ? "standard input" : path;
  try {
    std::unique_ptr<io::ByteSource> bytes = io::decompressed(io::open_bytes(path));
    if (bytes->peek(4) == "\x89PNG") return read_png_map(*bytes);
    if (bytes->peek(2) == "\xFF\xD8") throw ReadError("this is a JPEG; save it as a PNG");
    bytes->skip_prefix("\xEF\xBB\xBF");
    if (bytes->peek(2) == "P2" || bytes->peek(2) == "P5") return PgmReader(*bytes).read();
    return read_moving_ai({name, std::move(bytes)});
  } catch (const ReadError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace bfs::app
