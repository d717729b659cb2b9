#include "lab/subprocess.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <iterator>
#include <thread>

#include "bfs/error.hpp"

namespace bfs::app {
namespace {

constexpr std::array kInterrupts{SIGINT, SIGTERM, SIGHUP};
volatile std::sig_atomic_t deferred_signal = 0;

extern "C" void defer_signal(int signal) { deferred_signal = signal; }

/// In the child. Only async-signal-safe calls are allowed here.
[[noreturn]] void become(char* const* argv, char* const* environment, const char* log,
                         const char* folder, int error_pipe) {
  constexpr rlim_t kLargestFile = rlim_t{1} << 30;  // a runaway loop must not fill the disk
  const rlimit file_size{kLargestFile, kLargestFile};
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_FSIZE, &file_size);
  setrlimit(RLIMIT_CORE, &no_core);
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  signal(SIGPIPE, SIG_DFL);
  signal(SIGXFSZ, SIG_DFL);
  const int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
  const int output = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (input >= 0 && output >= 0 && chdir(folder) == 0 && dup2(input, STDIN_FILENO) >= 0 &&
      dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0) {
    execvpe(argv[0], argv, environment);
  }
  const int error = errno;
  _exit(write(error_pipe, &error, sizeof error) > 0 ? 127 : 126);
}

std::vector<char*> as_c_strings(std::vector<std::string>& words) {
  std::vector<char*> strings(words.size() + 1);
  std::ranges::transform(words, strings.begin(), [](std::string& word) { return word.data(); });
  return strings;
}

void add_inherited(std::vector<std::string>& variables) {
  for (char* const* inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string_view name(*inherited, std::strcspn(*inherited, "=") + 1);
    if (std::ranges::none_of(variables, [&](const auto& set) { return set.starts_with(name); }))
      variables.emplace_back(*inherited);
  }
}

pid_t start(std::vector<std::string>& command, std::vector<std::string>& variables,
            const std::filesystem::path& log, const std::filesystem::path& folder) {
  const std::vector<char*> argv = as_c_strings(command);
  const std::vector<char*> environment = as_c_strings(variables);
  // The pipe closes unwritten when exec succeeds.
  std::array<int, 2> error_pipe{-1, -1};
  const pid_t child = pipe2(error_pipe.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (child == 0)
    become(argv.data(), environment.data(), log.c_str(), folder.c_str(), error_pipe[1]);
  int error = errno;
  close(error_pipe[1]);
  const bool failed = child < 0 || read(error_pipe[0], &error, sizeof error) > 0;
  close(error_pipe[0]);
  if (!failed) return child;
  if (child > 0) waitpid(child, nullptr, 0);
  throw InputError(
      fmt::format("cannot run {}: {}", command[0], std::generic_category().message(error)));
}

/// Leaves the child unreaped, so that its group's id cannot be reused before the group is killed.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

std::string end_of_file(const std::filesystem::path& path) {
  constexpr std::streamoff kKeptBytes = 1 << 16;
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  file.seekg(std::max<std::streamoff>(0, file.tellg() - kKeptBytes));
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

ProcessResult run_process(std::vector<std::string> command, double timeout_seconds,
                          const std::filesystem::path& log, const std::filesystem::path& folder,
                          std::vector<std::string> variables) {
  add_inherited(variables);
  const auto started = std::chrono::steady_clock::now();
  const auto seconds = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  };
  const pid_t child = start(command, variables, log, folder);
  while (!has_ended(child) && seconds() < timeout_seconds && deferred_signal == 0) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  ProcessResult result{.failure = {}, .output = {}, .ms = seconds() * 1000};
  result.timed_out = !has_ended(child);
  kill(-child, SIGKILL);
  kill(child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);

  if (result.timed_out) {
    result.failure = fmt::format("timed out after {} s", timeout_seconds);
  } else if (WIFSIGNALED(status)) {
    result.failure = fmt::format("crashed: {}", strsignal(WTERMSIG(status)));
  } else if (WEXITSTATUS(status) != 0) {
    result.failure = fmt::format("exited with status {}", WEXITSTATUS(status));
  }
  result.output = end_of_file(log);
  return result;
}

DeferredInterrupt::DeferredInterrupt() {
  for (std::size_t i = 0; i < kInterrupts.size(); ++i) {
    handlers_.at(i) = std::signal(kInterrupts.at(i), defer_signal);
    if (handlers_.at(i) == SIG_IGN) std::signal(kInterrupts.at(i), SIG_IGN);
  }
}

DeferredInterrupt::~DeferredInterrupt() {
  for (std::size_t i = 0; i < kInterrupts.size(); ++i) std::signal(kInterrupts[i], handlers_[i]);
  if (deferred_signal != 0) std::raise(deferred_signal);
}

void DeferredInterrupt::stop_if_interrupted() {
  if (deferred_signal != 0) throw Cancelled("interrupted");
}

std::string own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "bfs-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw OutputError(
        fmt::format("{}: cannot create: {}", name, std::generic_category().message(errno)));
  }
  path_ = std::filesystem::absolute(name);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace bfs::app
