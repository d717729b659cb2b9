#include "front_end.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <numeric>
#include <utility>

#include "base/buffer.hpp"
#include "base/escape.hpp"
#include "bfs/error.hpp"
#include "graph/commands.hpp"
#include "io/output_file.hpp"
#include "lab/commands.hpp"
#include "lab/lab_programs.hpp"

namespace bfs::app {
namespace {

/// The fewest letters to add, drop or change that make one word the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i <= b.size(); ++i) {
      const std::size_t changed = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({changed, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

bool suggest_command(const CLI::App& app, const std::string& word) {
  const auto distance = [&](const CLI::App* command) {
    return edit_distance(word, command->get_name());
  };
  const CLI::App* const nearest = std::ranges::min(app.get_subcommands({}), {}, distance);
  if (word.starts_with('-') || distance(nearest) > 2) return false;
  std::fprintf(stderr, "bfs: there is no command '%s'; did you mean '%s'?\n",
               printable(word).c_str(), nearest->get_name().c_str());
  return true;
}

void add_commands(CLI::App& app, const Team& team) {
  const bool is_alone = !team.is_mpi();
  add_run_command(app, team);
  add_centrality_command(app, team);
  add_betweenness_command(app, team);
  add_distances_command(app, team);
  add_paths_command(app, team);
  if (is_alone) {
    add_diameter_command(app);
    add_components_command(app);
    add_route_command(app);
    add_info_command(app);
    add_convert_command(app);
    add_step_commands(app);
    add_compare_command(app);
    add_verify_command(app);
    add_grade_command(app);
  }
  CLI::App& generate =
      *app.add_subcommand("generate", "Write a seeded test input")->require_subcommand(1);
  add_generate_graph_commands(generate, team);
  if (is_alone) {
    add_generate_circuit_command(generate);
    add_devices_command(app);
  }
  CLI::App& bench = *app.add_subcommand("bench", "Time searches and steps")->require_subcommand(1);
  add_bench_run_command(bench, team);
  if (!is_alone) {
    app.footer("Example:\n  mpirun -n 8 bfs-mpi run graph.sg --source 5 --output depths.csv");
    return;
  }
  add_bench_many_command(bench);
  add_bench_cliffs_command(bench);
  add_bench_build_command(bench);
  add_bench_step_command(bench);
  add_bench_lab_command(bench);
  app.footer(R"(Examples:
  bfs run roads.mtx --source 1 --output depths.csv
  bfs centrality friends.csv --undirected --output closeness.csv
  bfs generate circuit input1 input2 input3 input4
  bfs step input1 input2 input3 input4 nodeOutput nextLevelNodes
  bfs block --help

Exit status: 0 success, 1 a comparison or check failed, 2 bad usage, input or output path,
3 no usable GPU or a GPU failure.)");
}

extern "C" void end_by_signal(int signal) {
  OutputFile::remove_unfinished();  // NOLINT(bugprone-signal-handler): it only calls unlink
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

int run_command_line(int argc, char** argv, const Team& team) {
  CLI::App app("Breadth-first search on the GPU that always gives the sequential answer.",
               team.is_mpi() ? "bfs-mpi" : "bfs");
  app.set_version_flag("--version", "bfs " BFS_VERSION);
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
  app.get_formatter()->enable_footer_formatting(false);  // it would break the examples' lines
#endif
  app.require_subcommand(0, 1);
  add_commands(app, team);

  std::vector<std::string> arguments = bfs_arguments(argv[0], {argv + 1, argv + argc});
  std::ranges::reverse(arguments);  // CLI11 takes them from the back
  try {
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    if (app.get_subcommands().empty() && argc > 1 && suggest_command(app, argv[1]))
      return kExitBadUsage;
    if (const std::string usage = lab_usage(argv[0]);
        !usage.empty() && dynamic_cast<const CLI::CallForHelp*>(&error) != nullptr) {
      std::printf("%s\n\nGiven the six files alone, it is this command of bfs:\n\n", usage.c_str());
    }
    return app.exit(error) == 0 ? kExitSuccess : kExitBadUsage;
  }
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return kExitBadUsage;
  }
  if (std::fflush(stdout) != 0) throw OutputError("cannot write to standard output");
  return kExitSuccess;
}

Ending ending_of(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const CheckFailed& error) {
    return {kExitCheckFailed, error.what()};
  } catch (const GpuError& error) {
    return {kExitGpuFailure, error.what()};
  } catch (const OutOfMemory& error) {
    return {kExitBadUsage, error.what()};
  } catch (const std::bad_alloc&) {
    return {kExitBadUsage, "out of memory"};
  } catch (const std::exception& error) {
    return {kExitBadUsage, error.what()};
  }
}

void explain(const Ending& ending) {
  std::fflush(stdout);
  if (!ending.message.empty()) std::fprintf(stderr, "bfs: %s\n", ending.message.c_str());
}

void set_up_signals() {
  // A closed pipe or a size limit must fail a write, so that unfinished files are cleaned up.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, end_by_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace bfs::app
