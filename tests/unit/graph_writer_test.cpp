#include "io/graph/graph_writer.hpp"

#include "bfs/error.hpp"
#include "support/files.hpp"
#include "support/graph_files.hpp"
#include "support/graphs.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

bool write(const std::string& path, const GraphFile& file) {
  return GraphWriter(path, GraphFormat::automatic).write(file.graph, file.labels);
}

std::string awkward_id(NodeId v, unsigned style) {
  const std::vector<std::string> names{"=SUM(A1)", "'=x", R"(a ""b"", c;)", " pad ", "#tag",
                                       "-",        "0",   "\xC3\xA9\t"};
  switch (style) {
    case 0:
      return std::to_string(v + 1);
    case 1:
      return std::to_string(v * 7 + 3);
    case 2:
      return std::to_string((std::int64_t{v} - 20) * 1'000'000'007);
    default:
      return '"' + names[v % names.size()] + std::to_string(v / names.size()) + '"';
  }
}

TEST_CASE("every graph and id survives every format that is written") {
  for (unsigned seed = 4; seed < 80; seed += 5) {
    const RawGraph raw = awkward_graph(seed);
    std::string text = "source,target\n";
    for (const Edge edge : raw.edges)
      text += awkward_id(edge.from, seed % 4) + ',' + awkward_id(edge.to, seed % 4) + '\n';
    const std::string isolated = awkward_id(1000, seed % 4);
    if (seed % 3 == 0) text += isolated + ',' + isolated + '\n';
    const GraphFile original = read_as("g.csv", text, {.undirected = !raw.directed});
    const Scratch folder;
    for (const char* name : {"g.sg", "g.mtx", "g.el", "g.csv", "g.tsv"}) {
      INFO("seed ", seed, ", ", std::string(name));
      write(folder.path(name), original);
      CHECK(spell(read_graph(folder.path(name))) == spell(original));
    }
  }
}

TEST_CASE("an ids file is there exactly when it is needed") {
  const Scratch folder;
  CHECK(write(folder.path("g.sg"), read_as("g", "1 2\n")));
  CHECK_FALSE(write(folder.path("g.sg"), read_as("g", "0 1\n")));
  CHECK_FALSE(write(folder.path("g.mtx"), read_as("g", "1 2\n")));
  CHECK(folder.names() == std::vector<std::string>{"g.mtx", "g.sg"});
}

TEST_CASE("ids files of version 1 keep opening") {
  Scratch folder;
  folder.write("g.mtx", "%%MatrixMarket matrix coordinate pattern general\n3 3 1\n1 2\n");
  const auto with_ids = [&](const std::string& ids) {
    folder.write("g.mtx.ids", ids);
    return spell(read_graph(folder.path("g.mtx")));
  };
  const std::string top = "bfs-ids 1\ngraph 3 1 910a2dec89025cc1\n";
  CHECK(with_ids(top + "range 7\n") == "7>8 8 9");
  CHECK(with_ids(top + "integers\n-4\n0\n12\n") == "-4>0 0 12");
  CHECK(with_ids(top + "names\nb\na a\nc\n") == "b>a a a a c");

  const auto refusal = [&](const std::string& ids) {
    return message_of<InputError>([&] { with_ids(ids); });
  };
  CHECK_CONTAINS(refusal("bfs-ids 2\n"), "g.mtx.ids:1: this program reads ids files of version 1");
  CHECK_CONTAINS(refusal(top + "names\nb\na\n"), "is it truncated?");
  CHECK_CONTAINS(refusal("bfs-ids 1\ngraph 3 1 0000000000000000\nrange 7\n"), "another graph");
}

}  // namespace
}  // namespace bfs::test
