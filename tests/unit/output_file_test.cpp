#include "io/output_file.hpp"

#include <array>

#include "bfs/error.hpp"
#include "support/files.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;
TEST_CASE("an output that is not committed leaves no trace") {
  Scratch folder;
  {
    OutputFile file(folder.write("a", "old"));
    file.write("new");
    file.finish();
  }
  CHECK(folder.read("a") == "old");
  CHECK(folder.names() == Names{"a"});
}

TEST_CASE("a replaced file keeps its permissions and the links to it") {
  Scratch folder;
  const auto mode = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("a", "old"), mode);
  fs::create_symlink("a", folder.path("link"));
  OutputFile file(folder.path("link"));
  file.write("new");
  file.commit();
  CHECK(folder.read("a") == "new");
  CHECK(fs::is_symlink(folder.path("link")));
  CHECK(fs::status(folder.path("a")).permissions() == mode);
}

TEST_CASE("when the last rename fails, the other files are put back") {
  Scratch folder;
  fs::create_directory(folder.path("sub"));
  {
    OutputFile existing(folder.write("a", "old"));
    OutputFile fresh(folder.path("b"));
    OutputFile lost(folder.path("sub/c"));
    existing.write("new");
    lost.finish();
    fs::remove_all(folder.path("sub"));
    CHECK_THROWS_AS(OutputFile::commit_together(std::array{&existing, &fresh, &lost}), OutputError);
  }
  CHECK(folder.read("a") == "old");
  CHECK(folder.names() == Names{"a"});
}

TEST_CASE("when a folder has taken the last file's name, no file is replaced") {
  Scratch folder;
  {
    OutputFile existing(folder.write("a", "old"));
    OutputFile fresh(folder.path("b"));
    OutputFile blocked(folder.path("c"));
    existing.write("new");
    fs::create_directory(folder.path("c"));
    CHECK_THROWS_AS(OutputFile::commit_together(std::array{&existing, &fresh, &blocked}),
                    OutputError);
  }
  CHECK(folder.read("a") == "old");
  CHECK(folder.names() == Names{"a", "c"});
}

TEST_CASE("one file under two names is recognized") {
  Scratch folder;
  fs::create_hard_link(folder.write("a", ""), folder.path("hard"));
  fs::create_symlink("new", folder.path("dangling"));
  const auto check = [&](const char* output, const char* other) {
    OutputFile(folder.path(output)).require_distinct_from({folder.path(other)}, "an input");
  };
  CHECK_THROWS_AS(check("a", "hard"), OutputError);
  CHECK_THROWS_AS(check("new", "./new"), OutputError);
  CHECK_THROWS_AS(check("new", "dangling"), OutputError);
  CHECK_NOTHROW(check("new", "a"));
}

TEST_CASE("an interrupt's handler removes an output that has a hidden name, and keeps the old") {
  Scratch folder;
  OutputFile file(folder.write("out", "old"));
  file.write("new");
  file.finish();
  const auto count = [&] {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
  };
  REQUIRE(count() == 2);
  OutputFile::remove_unfinished();
  CHECK(count() == 1);
  CHECK(folder.read("out") == "old");
}

}  // namespace
}  // namespace bfs::test
