#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/compressor.hpp"

namespace bfs {

/// A file that appears at its path whole or not at all. Devices, pipes and the standard streams
/// cannot be replaced, so they are written directly. A name that ends in .gz, .bz2, .xz or .zst
/// is compressed. Every failure is an OutputError.
class OutputFile {
 public:
  /// Checks that `path` can be written and touches nothing. "-" is standard output.
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  [[nodiscard]] bool is_stream() const { return target_.empty(); }
  [[nodiscard]] bool is_standard_output() const { return inherited_ == 1; }

  /// Refuses to go on if this output would overwrite one of `paths`.
  void require_distinct_from(const std::vector<std::string>& paths, std::string_view role) const;

  void write(std::string_view bytes);

  /// For threads that write one file together: each reserves its place in turn, and then they write
  /// at once. A stream or a compressed file has no places.
  [[nodiscard]] bool has_places() const { return !is_stream() && !is_compressed(); }
  std::uint64_t reserve(std::size_t size);
  void write_at(std::uint64_t place, std::string_view bytes) const;

  /// Ends the writing. A file's old contents stay in place until it is committed.
  void finish();

  void commit();

  /// Replaces all of the files, or none.
  static void commit_together(std::span<OutputFile* const> files);

  /// For a signal handler: removes the new contents of every file that is not yet committed.
  static void remove_unfinished() noexcept;

 private:
  [[nodiscard]] bool is_compressed() const { return io::without_compression(path_) != path_; }
  void open();
  void write_as_is(std::string_view bytes);
  [[nodiscard]] std::filesystem::path spare_name() const;
  void set_scratch(std::filesystem::path name);
  [[noreturn]] void fail(int error) const;

  std::string path_;
  std::filesystem::path target_;   // with links resolved; empty for a stream
  std::filesystem::path scratch_;  // the new contents, once they have a name
  int inherited_ = -1;             // the standard stream that the path stands for
  int descriptor_ = -1;
  std::optional<io::Compressor> compressor_;
  bool finished_ = false;
};

}  // namespace bfs
