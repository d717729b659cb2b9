#include "grade/cuda_driver.hpp"

#include <dlfcn.h>

#include <fstream>

namespace bfs::app {

bool machine_has_gpu() {
  static const bool has_gpu = [] {
    void* const driver = dlopen(kDriverLibrary, RTLD_LAZY);
    if (driver == nullptr) return false;
    const auto start = reinterpret_cast<int (*)(unsigned)>(dlsym(driver, "cuInit"));
    return start != nullptr && start(0) == 0;
  }();
  return has_gpu;
}

bool looks_for_driver(const GradeCase& test, Runner& runner, RunRules rules) {
  rules.variables = {"LD_DEBUG=libs", "LD_DEBUG_OUTPUT=" + (runner.tool_folder() / "ld").string()};
  runner.run(test, rules);
  const std::string search = std::string("find library=") + kDriverLibrary;
  for (const auto& trace : std::filesystem::directory_iterator(runner.tool_folder())) {
    std::ifstream file(trace.path());
    for (std::string line; std::getline(file, line);) {
      if (line.find(search) != std::string::npos) return true;
    }
  }
  return false;
}

}  // namespace bfs::app
