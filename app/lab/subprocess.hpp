#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace bfs::app {

struct ProcessResult {
  std::string failure;  ///< such as "timed out after 5 s"; empty if it exited with 0
  std::string output;   ///< the end of its standard output and error
  double ms = 0;
  bool timed_out = false;
};

/// Runs a program without a shell, and ends whatever it started. Its output goes through `log`.
/// It starts in `folder`, with `variables` (NAME=value) added to the environment. Throws InputError
/// if it cannot be started.
ProcessResult run_process(std::vector<std::string> command, double timeout_seconds,
                          const std::filesystem::path& log,
                          const std::filesystem::path& folder = ".",
                          std::vector<std::string> variables = {});

/// While it lives, Ctrl-C and its kin only end the program that is being run. They take their
/// course when it goes, so that what was made after it is cleaned up first.
class DeferredInterrupt {
 public:
  DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt&) = delete;
  DeferredInterrupt& operator=(const DeferredInterrupt&) = delete;
  ~DeferredInterrupt();

  /// Throws Cancelled if one has come.
  static void stop_if_interrupted();

 private:
  std::array<void (*)(int), 3> handlers_{};
};

/// The path of the running program.
std::string own_program();

/// A new folder that goes away with the object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace bfs::app
