#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/text_scanner.hpp"

namespace bfs::io {

/// The rows of one lab file: a count, then that many rows of integers.
class LabTable {
 public:
  static constexpr std::size_t kNodeColumns = 4;

  /// `columns` is 1 or kNodeColumns.
  LabTable(const std::string& path, std::size_t columns);

  /// Moves to the next row. At the end, checks the count and returns false.
  bool next_row();

  /// Room that is safe to reserve, whatever the count claims.
  [[nodiscard]] std::size_t rows_to_reserve() const {
    return std::min<std::uint64_t>(declared_rows_, 1 << 20);
  }

  /// Returns the count, and leaves checking it to the caller.
  std::uint64_t release_count() {
    checks_count_ = false;
    return declared_rows_;
  }

  [[nodiscard]] std::int64_t operator[](std::size_t column) const { return values_[column]; }

  [[noreturn]] void fail(std::string_view cause) const { scanner_.fail_at(row_line_, cause); }
  [[noreturn]] void fail_at_count(std::string_view cause) const {
    scanner_.fail_at(count_line_, cause);
  }

 private:
  template <std::size_t kColumns>
  bool take_plain_row();
  bool take_any_row();
  void check_count();
  std::size_t parse(std::string_view line);
  bool skip_heading(std::string_view line);

  TextScanner scanner_;
  std::size_t columns_;
  std::array<std::int64_t, kNodeColumns> values_{};
  std::uint64_t declared_rows_ = 0;
  bool checks_count_ = true;
  std::uint64_t rows_ = 0;
  std::uint64_t count_line_ = 0;
  std::uint64_t row_line_ = 0;
  std::string skipped_heading_;  // for messages: a mistyped row looks like a heading
};

}  // namespace bfs::io
