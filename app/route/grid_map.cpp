#include "route/grid_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "bfs/error.hpp"
#include "io/byte_source.hpp"
#include "io/fields.hpp"
#include "io/text_scanner.hpp"
#include "route/png_file.hpp"

namespace bfs::app {
namespace {

using io::ReadError;

void check_size(std::uint64_t width, std::uint64_t height) {
  if (width == 0 || height == 0 || width > kMostCells / height) {
    throw ReadError(
        fmt::format("it is {} x {}, and a map has 1 to {} cells", width, height, kMostCells));
  }
}

GridMap split_tones(GrayImage image, unsigned threshold) {
  GridMap map{image.width, image.height, std::move(image.tones)};
  std::array<bool, 256> is_used{};
  for (std::uint8_t& cell : map.is_open) {
    is_used.at(cell) = true;
    cell = cell >= threshold ? 1 : 0;
  }
  for (unsigned tone = 0; tone < is_used.size(); ++tone) {
    if (is_used.at(tone)) map.tones.push_back(tone);
  }
  return map;
}

/// Netpbm's gray map: P2 or P5, the width, the height and white's value, and then the cells as text
/// or as bytes.
class PgmReader {
 public:
  explicit PgmReader(std::string_view file) : file_(file) {}

  GrayImage read() {
    const std::uint64_t width = number("the width");
    const std::uint64_t height = number("the height");
    check_size(width, height);
    const std::uint64_t white = number("the value of white");
    if (white == 0 || white > 0xFFFF) fail("white must be from 1 to 65535");
    const bool is_text = file_[1] == '2';
    if (file_.substr(at_).starts_with('#'))
      at_ = std::min(file_.find_first_of("\r\n", at_), file_.size());
    if (!is_text) byte();  // the one blank before the cells
    GrayImage image{static_cast<NodeId>(width), static_cast<NodeId>(height), {}};
    while (image.tones.size() < width * height) {
      std::uint64_t value = is_text ? number("a cell") : byte();
      if (!is_text && white > 0xFF) value = value << 8 | byte();
      if (value > white)
        fail(fmt::format("a cell has the value {}, and white is {}", value, white));
      image.tones.push_back(static_cast<std::uint8_t>((510 * value + white) / (2 * white)));
    }
    if (file_.find_first_not_of(kSpaces, at_) != std::string_view::npos)
      fail("there are more cells than the width and the height say");
    return image;
  }

 private:
  static constexpr const char* kSpaces = " \t\r\n\v\f";

  std::uint64_t byte() {
    if (at_ == file_.size()) fail("the image is truncated");
    return static_cast<unsigned char>(file_[at_++]);
  }

  std::uint64_t number(const char* what) {
    const auto move_to = [&](std::size_t place) { return at_ = std::min(place, file_.size()); };
    while (file_.substr(move_to(file_.find_first_not_of(kSpaces, at_))).starts_with('#'))
      move_to(file_.find_first_of("\r\n", at_));
    const std::size_t start = at_;
    const std::string_view word =
        file_.substr(start, move_to(file_.find_first_of("# \t\r\n\v\f", at_)) - start);
    if (const std::optional<std::uint64_t> value = parse_count(word)) return *value;
    fail(fmt::format("expected {}, found {}", what, word.empty() ? "the end" : quote(word)));
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw ReadError(
        fmt::format("line {}: {}", std::ranges::count(file_.substr(0, at_), '\n') + 1, cause));
  }

  std::string_view file_;
  std::size_t at_ = 2;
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
  check_size(width.value_or(0), height.value_or(0));
  GridMap map{static_cast<NodeId>(width.value_or(0)), static_cast<NodeId>(height.value_or(0)), {}};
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

GridMap read_map(const std::string& path, unsigned threshold) {
  const std::string name = path == "-" ? "standard input" : path;
  try {
    std::unique_ptr<io::ByteSource> bytes = io::decompressed(io::open_bytes(path));
    if (bytes->peek(4) == "\x89PNG")
      return split_tones(decode_png(bytes->read_all(), check_size), threshold);
    if (bytes->peek(2) == "\xFF\xD8") throw ReadError("this is a JPEG; save it as a PNG");
    bytes->skip_prefix("\xEF\xBB\xBF");
    if (bytes->peek(2) == "P2" || bytes->peek(2) == "P5")
      return split_tones(PgmReader(bytes->read_all()).read(), threshold);
    return read_moving_ai({name, std::move(bytes)});
  } catch (const ReadError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace bfs::app
