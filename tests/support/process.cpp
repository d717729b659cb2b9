#include "support/process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace bfs::test {

Outcome run(const Scratch& folder, const std::string& command) {
  const Scratch streams;
  std::array<std::string, 7> words{
      "bash",
      "-c",
      R"(cd "$1" && PATH="$2:$PATH" && exec </dev/null >"$3/out" 2>"$3/err" || exit 99; )" +
          command,
      "bash",
      folder.path(),
      std::filesystem::read_symlink("/proc/self/exe").parent_path(),
      streams.path()};
  std::array<char*, words.size() + 1> argv{};
  for (std::size_t i = 0; i < words.size(); ++i) argv.at(i) = words.at(i).data();

  pid_t child = 0;
  int status = 0;
  if (posix_spawnp(&child, "bash", nullptr, nullptr, argv.data(), environ) != 0 ||
      waitpid(child, &status, 0) != child) {
    throw std::runtime_error("cannot run bash");
  }
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
          .out = streams.read("out"),
          .err = streams.read("err")};
}

}  // namespace bfs::test
