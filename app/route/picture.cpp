#include "route/picture.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "route/png_file.hpp"

namespace bfs::app {
namespace {

constexpr Color kObstacle{43, 48, 59};
constexpr Color kUnreachedCell{246, 246, 244};
constexpr Color kWire{214, 30, 56};
constexpr Color kHalo{255, 255, 255};
constexpr Color kStart{0, 135, 70};

/// Light colors, on which the wire and the obstacles stand out. Bands show the front's shape.
Color wave_color(Depth depth, Depth deepest) {
  constexpr std::array<Color, 4> kStops{
      {{255, 240, 160}, {160, 222, 170}, {110, 185, 225}, {165, 150, 225}}};
  constexpr double kBands = 24;
  const double band = std::floor(kBands * depth / (deepest + 1.0));
  const double place = band / kBands * (kStops.size() - 1);
  const auto stop = static_cast<std::size_t>(place);
  const double shade = std::fmod(band, 2) == 0 ? 1 : 0.94;
  Color color{};
  for (std::size_t i = 0; i < color.size(); ++i) {
    color.at(i) = static_cast<std::uint8_t>(shade * std::lerp(kStops.at(stop).at(i),
                                                              kStops.at(stop + 1).at(i),
                                                              place - std::floor(place)));
  }
  return color;
}

/// A small map is enlarged. A large one keeps a pixel for each cell, and gets wider strokes.
class Canvas {
 public:
  explicit Canvas(const GridMap& map)
      : map_(map),
        scale_(std::clamp<long>(kUsualPixels / std::max(map.width, map.height), 1, kMostScale)),
        width_(map.width * scale_),
        height_(map.height * scale_),
        pixels_(static_cast<std::size_t>(width_ * height_)) {}

  /// The wire's radius.
  [[nodiscard]] long stroke() const {
    return std::max(scale_ / 5, std::max(width_, height_) / 500);
  }

  template <class ColorOf>
  void fill_cells(const ColorOf& color_of) {
    const auto scope = ThreadScope::for_job(pixels_.size());
    for_each_index(height_, 16, [&](long y) {
      for (long x = 0; x < width_; ++x) {
        pixel(x, y) = color_of(static_cast<NodeId>(y / scale_ * map_.width + x / scale_));
      }
    });
  }

  /// Between the middles of two cells in one row or column.
  void line(NodeId a, NodeId b, long radius, Color color) {
    paint(std::min(a, b), std::max(a, b), radius, color,
          [](long /*dx*/, long /*dy*/) { return true; });
  }

  void disc(NodeId cell, long radius, Color color) {
    paint(cell, cell, radius, color,
          [=](long dx, long dy) { return dx * dx + dy * dy <= radius * radius + radius; });
  }

  [[nodiscard]] std::string png() const {
    return encode_png(pixels_, static_cast<std::uint32_t>(width_));
  }

 private:
  static constexpr long kUsualPixels = 1200;
  static constexpr long kMostScale = 48;

  Color& pixel(long x, long y) { return pixels_[static_cast<std::size_t>(y * width_ + x)]; }
  [[nodiscard]] long x_of(NodeId cell) const { return cell % map_.width * scale_ + scale_ / 2; }
  [[nodiscard]] long y_of(NodeId cell) const { return cell / map_.width * scale_ + scale_ / 2; }

  template <class Covers>
  void paint(NodeId first, NodeId last, long radius, Color color, const Covers& covers) {
    for (long y = std::max(0L, y_of(first) - radius);
         y <= std::min(height_ - 1, y_of(last) + radius); ++y) {
      for (long x = std::max(0L, x_of(first) - radius);
           x <= std::min(width_ - 1, x_of(last) + radius); ++x) {
        if (covers(x - x_of(first), y - y_of(first))) pixel(x, y) = color;
      }
    }
  }

  const GridMap& map_;
  long scale_;
  long width_;
  long height_;
  std::vector<Color> pixels_;
};

}  // namespace

std::string draw_route(const GridMap& map, std::span<const Visit> visits, const Route& route,
                       NodeId from, NodeId to) {
  Depth deepest = 0;
  for (const Visit visit : visits) deepest = std::max(deepest, visit.reached() ? visit.depth : 0);
  Canvas canvas(map);
  canvas.fill_cells([&](NodeId cell) {
    if (map.is_open[cell] == 0) return kObstacle;
    return visits[cell].reached() ? wave_color(visits[cell].depth, deepest) : kUnreachedCell;
  });
  const long wire = canvas.stroke();
  const long halo = 1 + wire / 4;
  for (const auto& [radius, color] : {std::pair{wire + halo, kHalo}, {wire, kWire}}) {
    for (std::size_t i = 1; i < route.cells.size(); ++i)
      canvas.line(route.cells[i - 1], route.cells[i], radius, color);
  }
  const long end = std::max(2 * wire, std::min(wire + 10, 5 * wire + 4));
  for (const auto& [cell, color] : {std::pair{from, kStart}, {to, kWire}}) {
    canvas.disc(cell, end + halo + 1, kHalo);
    canvas.disc(cell, end, color);
  }
  return canvas.png();
}

}  // namespace bfs::app
