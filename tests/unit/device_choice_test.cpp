#include "gpu/device_choice.hpp"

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

}  // namespace
}  // namespace bfs::test
