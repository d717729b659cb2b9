// The files that go with a graph's own: its ids, and LDBC's nodes and properties.

#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "io/graph/ids_file.hpp"
#include "io/text_scanner.hpp"

namespace bfs::io {

/// Whether a file has the ending of one.
bool is_side_file(const std::string& name);

/// LDBC Graphalytics keeps a graph in NAME.e, NAME.v and NAME.properties.
struct LdbcFiles {
  std::unique_ptr<TextScanner> vertices;  // may be null
  std::optional<bool> directed;
};

/// Finds them on the disk, or among the members of an archive. Each is given out once.
class SideFiles {
 public:
  /// Holds a member in memory: whether it is needed shows only at the archive's end.
  void keep(const std::string& name, ByteSource& bytes);

  /// `graph` is the name of a file or a member, and `path` is where it was read from.
  std::optional<IdsFile> ids_of(const std::string& graph, const std::string& path);
  LdbcFiles ldbc_files_of(const std::string& graph);

 private:
  /// Null if there is none.
  std::unique_ptr<ByteSource> open(const std::string& name);

  std::map<std::string, std::string> kept_;
};

}  // namespace bfs::io
