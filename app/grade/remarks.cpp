#include "grade/remarks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/escape.hpp"
#include "grade/diagnosis.hpp"

namespace bfs::app {
namespace {

using Names = std::vector<std::string>;

bool is_ever_among(std::span<const Attempt> attempts, Names PathUse::* list, const char* name) {
  return std::ranges::any_of(
      attempts, [&](const Attempt& run) { return std::ranges::count(run.paths.*list, name) != 0; });
}

bool wrote_both(const Attempt& run) { return run.missing.empty(); }

std::string input_remark(std::span<const Attempt> attempts, const RunRules& rules) {
  Names unopened;
  bool reads_nearby = false;
  for (const char* name : kInputNames) {
    if (std::ranges::count(rules.paths, name) == 0 ||
        is_ever_among(attempts, &PathUse::opened, name))
      continue;
    unopened.emplace_back(name);
    reads_nearby |= is_ever_among(attempts, &PathUse::opened_nearby, name);
  }
  if (unopened.empty()) return "";
  const std::string what = fmt::format("it never opened the path{} given for {}",
                                       unopened.size() == 1 ? "" : "s", fmt::join(unopened, ", "));
  if (reads_nearby)
    return "it ignores its command line: " + what + ", and read fixed names instead";
  return std::ranges::any_of(attempts, wrote_both) ? "it ignores its command line: " + what : "";
}

std::string output_remark(std::span<const Attempt> attempts) {
  constexpr std::size_t kShownNames = 2;
  for (const Attempt& run : attempts) {
    const Names& names = run.paths.misplaced;
    if (names.empty() || (!wrote_both(run) && !run.process.failure.empty())) continue;
    const std::span shown(names.data(), std::min(names.size(), kShownNames));
    return printable(fmt::format("it ignores its command line: it wrote {}, not the {} given",
                                 fmt::join(shown, " and "), names.size() == 1 ? "path" : "paths"));
  }
  return "";
}

std::string withheld_remark(const RunRules& rules) {
  Names withheld(kInputNames.begin(), kInputNames.end());
  withheld.insert(withheld.end(), kOutputNames.begin(), kOutputNames.end());
  const std::size_t given = std::erase_if(withheld, [&](const std::string& name) {
    return std::ranges::count(rules.paths, name) != 0;
  });
  if (withheld.empty()) return "";
  return fmt::format("--paths gave it {}, but the lab requires all six on its command line",
                     given == 0 ? "no paths" : fmt::format("only {} of the paths", given));
}

}  // namespace

Names path_remarks(std::span<const Attempt> attempts, const RunRules& rules) {
  Names remarks{input_remark(attempts, rules), output_remark(attempts), withheld_remark(rules)};
  std::erase(remarks, "");
  return remarks;
}

Names failure_remarks(std::span<const Attempt> attempts, const Runner& runner,
                      const RunRules& rules) {
  if (std::ranges::any_of(attempts, wrote_both) || std::ranges::any_of(attempts, printed_usage))
    return {};
  Names remarks;
  const auto opened_none = [](const Attempt& run) {
    return run.paths.opened.empty() && run.paths.opened_nearby.empty();
  };
  // This is no charge of ignoring them: it may have stopped before it came to the files.
  if (std::ranges::count(rules.paths, kInputNames[0]) != 0 &&
      std::ranges::all_of(attempts, opened_none))
    remarks.emplace_back("it never opened the input paths on its command line");
  if (const auto& left_out = runner.workspace().left_out(); !left_out.empty()) {
    remarks.push_back(printable(fmt::format(
        "it ran in a copy of the current folder, which had no room for {}{}; if it needs what is "
        "missing, give that by its absolute path",
        left_out.front().lexically_relative(std::filesystem::current_path()).string(),
        left_out.size() == 1 ? "" : " and more")));
  }
  return remarks;
}

bool misses_an_input(std::span<const Attempt> attempts) {
  return std::ranges::any_of(kInputNames, [&](const char* name) {
    return !is_ever_among(attempts, &PathUse::opened, name) &&
           !is_ever_among(attempts, &PathUse::opened_nearby, name);
  });
}

}  // namespace bfs::app
