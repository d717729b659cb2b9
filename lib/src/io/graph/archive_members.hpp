// Which member of an archive is the graph. An archive is read once, so that a pipe serves too.

#pragma once

#include <string>
#include <vector>

namespace bfs::io {

class MemberChoice {
 public:
  /// `wanted` is a member's path or file name, or empty to go by the names.
  explicit MemberChoice(std::string wanted) : wanted_(std::move(wanted)) {}

  /// Takes the next member. True if it is likelier to be the graph than all before it.
  bool prefers(const std::string& member);

  /// After the last member: throws ReadError, with a list, unless one was clearly the graph.
  void require_clear() const;

 private:
  /// Ascending: how well a member's name says that it is the graph.
  enum class Claim : unsigned char { none, weak, by_ending, by_convention };
  [[nodiscard]] Claim claim_of(const std::string& member) const;

  std::string wanted_;
  std::vector<std::string> members_;
  std::string best_;
  Claim best_claim_ = Claim::none;
};

}  // namespace bfs::io
