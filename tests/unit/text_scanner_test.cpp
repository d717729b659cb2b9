#include "io/text_scanner.hpp"

#include <random>

#include "bfs/error.hpp"
#include "support/files.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

std::vector<std::string> lines_of(const std::string& contents) {
  Scratch folder;
  io::TextScanner scanner(folder.write("text", contents));
  std::vector<std::string> lines;
  for (std::string_view line; scanner.next_line(line);) lines.emplace_back(line);
  CHECK(scanner.line_number() == lines.size());
  return lines;
}

TEST_CASE("lines survive every ending and encoding, wherever the buffer ends") {
  std::mt19937 random(1);
  std::vector<std::string> lines{std::string(200'000, 'x')};
  std::string text = lines.front() + "\n";
  while (text.size() < 900'000) {
    lines.emplace_back(random() % 3, 'y');
    text += lines.back() + "\n";
  }
  for (const char* ending : {"\n", "\r\n", "\r"}) {
    std::string saved;
    for (const std::string& line : lines) saved += line + ending;
    CHECK(lines_of(saved) == lines);
    CHECK(lines_of("\xFF\xFE" + utf16(saved, true)) == lines);
  }
}

TEST_CASE("UTF-16 beyond ASCII becomes UTF-8") {
  using namespace std::string_literals;
  CHECK(lines_of("\xFF\xFE\xE9\x00\x3D\xD8\x00\xDE"s) ==
        std::vector<std::string>{"\xC3\xA9\xF0\x9F\x98\x80"});
}

TEST_CASE("bytes that are not text are refused at their line") {
  using namespace std::string_literals;
  CHECK_CONTAINS(message_of<InputError>([] { lines_of("one\r\ntwo\r\nth\0ree"s); }),
                 "text:3: a zero byte");
  CHECK_CONTAINS(message_of<InputError>([] { lines_of("\xFF\xFE" + utf16("1\n2\n", true) + "3"); }),
                 "text:3: the UTF-16 text is cut");
}

}  // namespace
}  // namespace bfs::test
