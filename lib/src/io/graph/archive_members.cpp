#include "io/graph/archive_members.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "io/graph/formats.hpp"
#include "io/graph/side_files.hpp"

namespace bfs::io {
namespace {

std::string file_name_of(const std::string& member) {
  return std::filesystem::path(member).filename();
}

/// Notes, what a desktop adds, and the files that are read beside a graph.
bool is_beside_the_point(const std::string& member) {
  constexpr std::array kStarts{".", "readme", "license", "licence"};
  constexpr std::array kEndings{".html", ".md", ".pdf", ".png"};
  const std::string name = lowercase(file_name_of(member));
  return std::ranges::any_of(kStarts, [&](const char* start) { return name.starts_with(start); }) ||
         std::ranges::count(kEndings, plain_ending(name)) > 0 || is_side_file(name);
}

}  // namespace

MemberChoice::Claim MemberChoice::claim_of(const std::string& member) const {
  const std::filesystem::path path = std::filesystem::path(member).lexically_normal();
  if (!wanted_.empty()) {
    if (path == std::filesystem::path(wanted_).lexically_normal()) return Claim::by_convention;
    return path.filename() == wanted_ ? Claim::by_ending : Claim::none;
  }
  if (is_beside_the_point(member)) return Claim::none;
  const std::string folder = path.parent_path().filename();
  const bool is_suitesparse = path.filename() == folder + ".mtx";
  const bool is_konect = file_name_of(member).starts_with("out.") &&
                         plain_ending(member) != ".txt" &&
                         format_of_name(member) == GraphFormat::automatic;
  if (is_suitesparse || is_konect) return Claim::by_convention;
  // A table may as well hold nodes.
  const bool is_table = plain_ending(member) == ".csv" || plain_ending(member) == ".tsv";
  const bool is_graph = format_of_name(member) != GraphFormat::automatic && !is_table;
  return is_graph ? Claim::by_ending : Claim::weak;
}

bool MemberChoice::prefers(const std::string& member) {
  if (member == best_ && best_claim_ != Claim::none) return true;  // tar appends a newer version
  members_.push_back(member);
  const Claim claim = claim_of(member);
  if (claim <= best_claim_) return false;
  best_claim_ = claim;
  best_ = member;
  return true;
}

void MemberChoice::require_clear() const {
  constexpr std::size_t kMostListed = 20;
  // A graph's ending settles it only if the other members are named after that one.
  const auto is_rival = [&](const std::string& member) {
    const std::string graph = file_name_of(best_);
    const bool is_relative = file_name_of(member).starts_with(graph.substr(0, graph.find('.')));
    const Claim claim = claim_of(member);
    return claim == best_claim_ ||
           (best_claim_ == Claim::by_ending && claim == Claim::weak && !is_relative);
  };
  if (best_claim_ != Claim::none && std::ranges::count_if(members_, is_rival) == 1) return;

  if (members_.empty()) throw ReadError("the archive has no files");
  refuse_foreign_archive(members_);
  std::string list;
  for (std::size_t i = 0; i < std::min(members_.size(), kMostListed); ++i) {
    list += "\n  " + printable(members_[i]);
  }
  if (members_.size() > kMostListed)
    list += fmt::format("\n  and {} more", members_.size() - kMostListed);
  const bool is_missing = !wanted_.empty() && best_claim_ == Claim::none;
  throw ReadError(fmt::format("{}; choose one with --member:{}",
                              is_missing ? "the archive has no member " + quote(wanted_)
                                         : "it is unclear which member of the archive is the graph",
                              list));
}

}  // namespace bfs::io
