#pragma once

#include <string>

#include "route/router.hpp"

namespace bfs::app {

/// A PNG of the obstacles, the wavefront colored by depth, the route, and its two ends.
std::string draw_route(const GridMap& map, std::span<const Visit> visits, const Route& route,
                       NodeId from, NodeId to);

}  // namespace bfs::app
