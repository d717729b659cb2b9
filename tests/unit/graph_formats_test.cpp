#include "bfs/error.hpp"
#include "support/files.hpp"
#include "support/graph_files.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

constexpr const char* kPath = "1>2 2>1 2>4 3 4>2";

std::string general() { return "%%MatrixMarket matrix coordinate real general\n"; }

std::string serialized(char directed, std::int64_t arcs, std::int64_t nodes,
                       const std::vector<std::int64_t>& offsets,
                       const std::vector<std::int32_t>& neighbors) {
  std::string bytes(1, directed);
  const auto append = [&](const auto value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  };
  append(arcs);
  append(nodes);
  for (const std::int64_t offset : offsets) append(offset);
  for (const std::int32_t neighbor : neighbors) append(neighbor);
  return bytes;
}

void check_refusals(const std::string& name,
                    std::initializer_list<std::pair<std::string, const char*>> faults) {
  for (const auto& fault : faults) {
    CHECK_CONTAINS(message_of<InputError>([&] { read_as(name, fault.first); }), fault.second);
  }
}

TEST_CASE("Matrix Market: every symmetry but general goes both ways") {
  CHECK(spell(read_as("g", general() + "4 4 2\n2 1 0\n4 2 0.0\n")) == "1 2>1 3 4>2");
  for (const std::string banner : {"%%MatrixMarket matrix coordinate pattern symmetric",
                                   "%%matrixmarket MATRIX Coordinate Complex HERMITIAN",
                                   "\n  %%MatrixMarket matrix coordinate integer skew-symmetric",
                                   "%MatrixMarket matrix coordinate real symmetric "}) {
    CHECK(spell(read_as("g.txt", banner + "\n% note\n\n4 4 2\n2 1 1 1\n\n 4 2 1 1")) == kPath);
  }
}

TEST_CASE("Matrix Market: faults are refused") {
  check_refusals(
      "g.mtx",
      {{general() + "3 3 2\n1 2 1\n", "g.mtx:2: the header declares 2 entries, but the file has 1"},
       {general() + "3 3 1\n1 2 1\n2 3 1\n", "declares 1 entries, but the file has 2"},
       {general() + "3 3 2\n1 2 1\n3", "g.mtx:4: a node id is missing"},
       {general() + "3 3 1\n0 2 1\n", "g.mtx:3: node '0' is out of range"},
       {general() + "3 3 1\n1 4294967298 1\n", "g.mtx:3: node '4294967298' is out of range"},
       {general() + "3 3 4294967297\n1 2 1\n", "4294967297"},
       {general() + "4294967299 4294967299 1\n1 2 1\n", "more than the limit"},
       {general() + "3 3 9000000000000000000\n", "bytes of memory"},
       {general() + "3 4 0\n", "g.mtx:2: the matrix is rectangular"},
       {general() + "3 1\n", "g.mtx:2: expected the size line"},
       {general(), "the size line"},
       {"%%MatrixMarket matrix array real general\n", "g.mtx:1: this is a dense"},
       {"%%MatrixMarket matrix coordinate real\n", "the banner's symmetry"}});
}

TEST_CASE("DIMACS: arcs go one way and edges both") {
  CHECK(spell(read_as("g", "c roads\np sp 4 2\nc more\na 2 1 9\na 4 2 9\n")) == "1 2>1 3 4>2");
  CHECK(spell(read_as("g", "p edge 4 2\ne 2 1\ne 4 2\n")) == kPath);
  CHECK(spell(read_as("g.gr", "p tw 4 2\n2 1\n4 2\n")) == kPath);
  check_refusals("g.gr", {{"p sp 4 2\na 2 1 9\n", "g.gr:1: the header declares 2 edges"},
                          {"p sp 4 1\na 0 1 9\n", "g.gr:2: node '0' is out of range"},
                          {"p sp 4 1\nx 2 1 9\n", "g.gr:2: expected 'a FROM TO'"},
                          {"c roads\na 2 1 9\n", "g.gr:2: expected the problem line"}});
}

TEST_CASE("METIS: sizes and weights are not neighbors") {
  for (const char* text :
       {"4 2\n2\n1 4\n\n2\n", "% note\n4 2 0\n2\n% note\n1 4\n\n2\n\n\n",
        "4 2 1\n2 3\n1 3 4 1\n\n2 1\n", "4 2 010\n3 2\n3 1 4\n3\n3 2\n",
        "4 2 100\n3 2\n3 1 4\n3\n3 2\n", "4 2 11 2\n3 3 2 3\n3 3 1 3 4 1\n3 3\n3 3 2 1\n",
        "4 2 111 1\n3 3 2 3\n3 3 1 3 4 1\n3 3\n3 3 2 1\n"}) {
    CAPTURE(text);
    CHECK(spell(read_as("g", text)) == kPath);
  }
  check_refusals("g.graph", {{"4 2\n2\n1 4\n", "g.graph:1: the header declares 4 neighbors"},
                             {"4 2\n2\n1 4\n2\n", "listed at one end only"},
                             {"4 2\n1\n0 3\n\n1\n", "g.graph:3: node '0' is out of range"},
                             {"4 2\n2\n1 4\n\n\n2\n", "row 5 has neighbors"},
                             {"4 2 1\n2 3\n1 3 4\n\n2 1\n", "g.graph:3: a weight"},
                             {"4 2 7\n2\n1 4\n\n2\n", "g.graph:1: expected the METIS header"}});
}

TEST_CASE("a file that is both METIS and an edge list needs a name or a choice") {
  const std::string triangle = "3 3\n2 3\n1 3\n1 2\n";
  check_refusals("g", {{triangle, "choose with --format metis or --format edges"}});
  CHECK(read_as("g.graph", triangle).graph.arc_count() == 6);
  CHECK(read_as("g", triangle, {.format = GraphFormat::metis}).graph.arc_count() == 6);
  CHECK(read_as("g.el", triangle).graph.arc_count() == 3);
}

TEST_CASE("content counts for more than the name") {
  for (const char* name : {"g.mtx", "g.graph", "g.gr", "g.sg"}) {
    const GraphFile file = read_as(name, "0 1\n");
    CHECK(spell(file) == "0>1 1");
    CHECK_CONTAINS(file.warnings.at(0), "was read as edge list");
  }
  CHECK(spell(read_as("g.mtx", serialized(0, 2, 2, {0, 1, 2}, {1, 0}))) == "0>1 1>0");
}

TEST_CASE(".sg files are validated, and sorted if need be") {
  const std::string valid = serialized(0, 5, 3, {0, 3, 4, 5}, {2, 0, 1, 0, 0});
  CHECK(spell(read_as("g", valid)) == "0>1 0>2 1>0 2>0");
  const std::string out = serialized(1, 1, 2, {0, 1, 1}, {1});
  check_refusals("g.sg", {{valid.substr(0, 9), "truncated"},
                          {valid.substr(0, valid.size() - 1), "truncated"},
                          {valid + "x", "goes on after"},
                          {out, "truncated"},
                          {out + out.substr(17), "in-edges differ"},
                          {serialized(0, 1, 2, {0, 1, 1}, {1}), "some arc has no reverse"},
                          {serialized(0, 2, 2, {0, 3, 2}, {1, 0}), "offsets fall"},
                          {serialized(0, 2, 2, {0, 1, 2}, {1, -1}), "out of range"},
                          {serialized(0, -1, 2, {}, {}), "bytes of memory"},
                          {serialized(0, 0, 1LL << 32, {}, {}), "more than the limit"}});
}

TEST_CASE("empty graphs are read, and empty files are not") {
  for (const std::string& text :
       {general() + "0 0 0\n", std::string("p sp 0 0\n"), std::string("source,target\n"),
        std::string("# Nodes: 0 Edges: 0\n"), serialized(0, 0, 0, {0}, {})}) {
    CHECK(read_as("g", text).graph.node_count() == 0);
  }
  check_refusals("g.mtx", {{"# nothing\n", "there is no edge"},
                           {"", "the file is empty"},
                           {gzipped(""), "the file is empty"}});
}

TEST_CASE("binary files are refused") {
  using namespace std::string_literals;
  check_refusals("g.txt", {{"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"s, "g.txt:3: a zero byte"},
                           {"\x93\x01\x02 \x03\x04\n\x05 \x06\n", "g.txt:1: a control character"}});
}

TEST_CASE("a line past the limit is refused") {
  check_refusals("g", {{std::string(65 << 20, '1'), "g:1: a line is longer than 64 MiB"}});
}

}  // namespace
}  // namespace bfs::test
