#include "lab/toolchain.hpp"

#include <sstream>

#include "bfs/error.hpp"
#include "lab/subprocess.hpp"

// The build writes these, one for each language that it compiles.
#include "toolchain_CXX.hpp"
#if __has_include("toolchain_CUDA.hpp")
#include "toolchain_CUDA.hpp"
#endif

namespace bfs::app {
namespace {

/// CUDA itself tells only which of its versions the driver supports.
[[maybe_unused]] Json driver_version() {
  constexpr double kTimeoutSeconds = 60;
  const TemporaryFolder folder;
  try {
    const ProcessResult result =
        run_process({"nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader"},
                    kTimeoutSeconds, folder.path() / "log");
    std::string version;
    std::istringstream(result.output) >> version;
    return result.failure.empty() ? Json(version) : Json();
  } catch (const InputError&) {
    return nullptr;  // the report says that it is unknown
  }
}

}  // namespace

Json toolchain_json([[maybe_unused]] const std::optional<cuda::Context>& gpu) {
  Json toolchain{{"compiler", BFS_CXX_COMPILER}, {"flags", BFS_CXX_FLAGS}};
#ifdef BFS_CUDA_COMPILER
  if (gpu) {
    toolchain["cuda"] = {{"compiler", BFS_CUDA_COMPILER},
                         {"flags", BFS_CUDA_FLAGS},
                         {"architectures", BFS_CUDA_ARCHITECTURES},
                         {"driver", driver_version()}};
  }
#endif
  return toolchain;
}

}  // namespace bfs::app
