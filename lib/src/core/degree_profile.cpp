#include "core/degree_profile.hpp"

#include <algorithm>
#include <cmath>

#include "core/arithmetic.hpp"

namespace bfs {

DegreeProfile DegreeProfile::of(Rows in, NodeId enterable_nodes) {
  if (enterable_nodes == 0) return {0, 1, 1};
  constexpr unsigned kSamples = 2048;
  double log_sum = 0;
  unsigned sampled = 0;
  for (unsigned i = 0; i < kSamples; ++i) {
    const std::size_t degree = in[static_cast<NodeId>(mix(i) % (in.offsets.size() - 1))].size();
    if (degree == 0) continue;
    log_sum += std::log(static_cast<double>(degree));
    ++sampled;
  }
  const double mean = static_cast<double>(in.neighbors.size()) / enterable_nodes;
  const double geometric_mean = sampled == 0 ? mean : std::exp(log_sum / sampled);
  return {enterable_nodes, static_cast<float>(mean),
          static_cast<float>(std::min(mean, 2 * geometric_mean))};
}

}  // namespace bfs
