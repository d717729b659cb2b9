#include "gpu/device_choice.hpp"

#include "search/estimates.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

template <class Failure>
std::string outcome(Device device, bool repays_gpu) {
  return on_device(
      device, repays_gpu, []() -> std::string { throw Failure("cause"); },
      [](const std::string& why) { return "CPU " + why; });
}

TEST_CASE("auto says why it passes over a GPU that is there") {
  CHECK(outcome<GpuUnavailable>(Device::automatic, true) == "CPU cause");
  CHECK(outcome<GpuOutOfMemory>(Device::automatic, true) == "CPU cause");
  CHECK(outcome<cuda::GpuAbsent>(Device::automatic, true) == "CPU ");
  CHECK_THROWS_AS(outcome<GpuError>(Device::automatic, true), GpuError);
}

TEST_CASE("a small job never tries the GPU, and a forced one never leaves it") {
  CHECK(outcome<GpuError>(Device::automatic, false) == "CPU ");
  CHECK(outcome<GpuError>(Device::cpu, true) == "CPU ");
  CHECK_THROWS_AS(outcome<GpuOutOfMemory>(Device::gpu, false), GpuOutOfMemory);
}

TEST_CASE("run takes the GPU only where the CPU's one search outlasts the start and the upload") {
  const auto takes_gpu = [](NodeId nodes, EdgeCount arcs, unsigned threads) {
    return search_repays_gpu({nodes, arcs, false}, threads);
  };
  for (const unsigned threads : {1U, 2U, 16U}) CHECK_FALSE(takes_gpu(4039, 176'468, threads));
  CHECK_FALSE(takes_gpu(1 << 22, 128'000'000, 2));
  CHECK_FALSE(takes_gpu(1 << 26, 2'104'000'000, 16));
  CHECK(takes_gpu(1 << 26, 2'104'000'000, 2));
  CHECK_FALSE(takes_gpu(1 << 24, 40'000'000, 16));
  CHECK(takes_gpu(1 << 24, 40'000'000, 1));
  CHECK(takes_gpu(1 << 28, 640'000'000, 16));
}

}  // namespace
}  // namespace bfs::test
