// bfs verify: judges anyone's output files.

#include <memory>

#include "lab/commands.hpp"
#include "lab/fault_report.hpp"
#include "lab/lab_arguments.hpp"

namespace bfs::app {
namespace {

struct VerifyArguments {
  LabPaths paths;
  bool exact = false;
};

void verify(const VerifyArguments& arguments) {
  const LabPaths& paths = arguments.paths;
  const Faults faults =
      verify_step(read_circuit(paths.inputs), paths.outputs, paths.next_level, arguments.exact)
          .faults;
  print_faults(faults, "");
  if (!faults.empty()) throw CheckFailed("the result is wrong");
  fmt::print("correct{}\n", arguments.exact ? ", and exactly the sequential result" : "");
}

}  // namespace

void add_verify_command(CLI::App& app) {
  const auto arguments = std::make_shared<VerifyArguments>();
  CLI::App& command =
      *app.add_subcommand("verify", "Judge a step's output files, with no solution file");
  add_lab_paths(command, arguments->paths);
  add_exact_flag(command, arguments->exact);
  command.footer(
      "Example:\n  bfs verify input1.raw input2.raw input3.raw input4.raw out.raw next.raw");
  command.callback([arguments] { verify(*arguments); });
}

}  // namespace bfs::app
