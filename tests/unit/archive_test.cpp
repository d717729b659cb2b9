#include "io/archive.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <random>

#include "base/escape.hpp"
#include "base/threads.hpp"
#include "bfs/error.hpp"
#include "io/output_file.hpp"
#include "support/binary_files.hpp"
#include "support/files.hpp"
#include "support/graph_files.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

using Members = std::vector<std::pair<std::string, std::string>>;

constexpr const char* kMatrix = "%%MatrixMarket matrix coordinate pattern general\n2 2 1\n2 1\n";
constexpr const char* kZip = "cf - --format=zip";
constexpr const char* kTar = "cf -";
constexpr std::array kPackings{kZip, kTar, "czf -", "cjf -", "cJf -", "cf - --zstd"};

/// `packing` is what CMake's tar takes, with - for the archive.
std::string packed(const Members& members, const std::string& packing) {
  Scratch folder;
  std::string command =
      "LC_ALL=C.UTF-8 cmake -E tar " + replace_all(packing + ' ', " - ", " archive ");
  for (const auto& [name, contents] : members) {
    std::filesystem::create_directories(std::filesystem::path(folder.path(name)).parent_path());
    folder.write(name, contents);
    command += " '" + name + "'";
  }
  REQUIRE(run(folder, command).status == 0);
  return folder.read("archive");
}

std::string refusal_of(const std::string& bytes, const ReadOptions& options = {}) {
  return message_of<InputError>([&] { read_as("a", bytes, options); });
}

std::string random_edges(unsigned count) {
  std::mt19937 random(count);
  std::string text;
  for (unsigned i = 0; i < 2 * count; ++i) {
    text += std::to_string(random() % 1000) + (i % 2 == 0 ? ' ' : '\n');
  }
  return text;
}

TEST_CASE("the graph of each collection's archive is found, wherever it lies") {
  for (auto [members, member, graph] :
       std::initializer_list<std::tuple<Members, const char*, const char*>>{
           {{{"w/w_b.mtx", "%%MatrixMarket matrix array real general\n1 1\n0\n"},
             {"w/w.mtx", kMatrix},
             {"w/w_nodename.txt", "a b\n"}},
            "w/w.mtx",
            "1 2>1"},
           {{{"k/README.k", "a b\n"}, {"k/meta.k_k", "name: k\n"}, {"k/out.k_k", "% sym\n1 2\n"}},
            "k/out.k_k",
            "1>2 2>1"},
           {{{"n.node_labels", "1 7\n"}, {"n.edges", "1,2\n"}, {"readme.html", "<html>"}},
            "n.edges",
            "1>2 2"},
           {{{"l.v", "1\n2\n9\n"},
             {"l-BFS", "1 0\n"},
             {"l.e", "2 1\n"},
             {"l.properties", "graph.l.directed = false\n"}},
            "l.e",
            "1>2 2>1 9"},
           {{{"__MACOSX/._my graph", "\x05"}, {"my gräph", gzipped("a b\n")}},
            "my gräph",
            "a>b b"}}) {
    for (const char* const packing : kPackings) {
      INFO(member, " by ", packing);
      const GraphFile file = read_as("a", packed(members, packing));
      CHECK(spell(file) == graph);
      CHECK(file.member == member);
      CHECK(file.warnings.empty());
      std::ranges::reverse(members);
    }
  }
}

TEST_CASE("an archive with no clear graph is listed, and a member can be chosen") {
  const std::string tables = packed({{"d/nodes.csv", "1,5\n"}, {"d/edges.txt", "1 2\n"}}, kZip);
  CHECK_CONTAINS(refusal_of(tables), "--member:\n  d/nodes.csv\n  d/edges.txt");
  CHECK(spell(read_as("a", tables, {.member = "d/edges.txt"})) == "1>2 2");
  CHECK(spell(read_as("a", tables, {.member = "nodes.csv"})) == "1>5 5");
  CHECK_CONTAINS(refusal_of(tables, {.member = "edges"}), "no member 'edges'");
  CHECK_CONTAINS(refusal_of("1 2\n", {.member = "edges"}), "--member is for archives");
  for (const Members& members :
       {Members{{"a.mtx", kMatrix}, {"b.mtx", kMatrix}},
        Members{{"weights.mtx", kMatrix}, {"links.csv", "1,2\n"}},
        Members{{"a/out.a", "1 2\n"}, {"b/out.b", "1 2\n"}}, Members{{"README", "1 2\n"}}}) {
    CHECK_CONTAINS(refusal_of(packed(members, kTar)), "unclear which member");
  }
  CHECK_CONTAINS(refusal_of(packed({{"g.el", "1 2\n3\n"}}, kZip)), "a/g.el:2: expected two node");
  CHECK_CONTAINS(refusal_of(packed({{"[Content_Types].xml", "<"}, {"xl/workbook.xml", "<"}}, kZip)),
                 "this is Excel");
  CHECK_CONTAINS(refusal_of(packed({{"row.npy", "x"}, {"col.npy", "x"}}, kZip)), "this is NumPy");
}

TEST_CASE("a cut stream is refused, and a damaged one never gives another graph") {
  const std::string text = random_edges(300);
  const std::string graph = spell(read_as("g", text));
  std::vector<std::string> streams{gzipped(text)};
  for (const char* const packing : {kZip, "czf -", "cjf -", "cJf -"}) {
    streams.push_back(packed({{"g.el", text}}, packing));
  }
  for (const std::string& whole : streams) {
    const auto is_refused_or_right = [&](const std::string& bytes) {
      try {
        return spell(read_as("g", bytes)) == graph;
      } catch (const InputError&) {
        return true;
      }
    };
    constexpr std::size_t kLongestSignature = 14;
    for (std::size_t at = kLongestSignature; at < whole.size(); at += 1 + at / 40) {
      INFO("byte ", at, " of ", quote(whole));
      std::string flipped = whole;
      flipped[at] ^= 4;
      CHECK(is_refused_or_right(flipped));
      CHECK(is_refused_or_right(whole.substr(0, at)));
    }
    CHECK_CONTAINS(refusal_of(whole.substr(0, whole.size() / 2)), "truncated or damaged");
  }
  const std::string one = streams[0];
  for (std::size_t cut = 1; cut < 20; ++cut) {
    CHECK_CONTAINS(refusal_of(one.substr(0, one.size() - cut)), "truncated or damaged");
    CHECK_CONTAINS(refusal_of(one + one.substr(0, cut)), "truncated or damaged");
  }
  CHECK(spell(read_as("g", one + std::string(999, '\0'))) == graph);
  CHECK_CONTAINS(refusal_of(packed({{"g.el", text}}, kTar).substr(0, 1024)), "truncated");
  const std::string zstd = packed({{"g.el", text}}, "cf - --zstd");
  CHECK_CONTAINS(refusal_of(zstd.substr(0, zstd.size() - 2)), "truncated");
}

TEST_CASE("joined streams are read to the end, or refused") {
  const std::string zeros(1000, '\0');
  Scratch folder;
  folder.write("a", random_edges(3000));
  folder.write("b", "1000 1001\n");
  const std::string graph = spell(read_as("g", folder.read("a") + folder.read("b")));
  for (const std::string ending : {"gz", "bz2", "xz", "zst"}) {
    CAPTURE(ending);
    const auto stream_of = [&](const std::string& name) {
      OutputFile file(folder.path("out." + ending));
      file.write(folder.read(name));
      file.commit();
      return folder.read("out." + ending);
    };
    const std::string first = stream_of("a");
    const std::string second = stream_of("b");
    CHECK(spell(read_as("g", first + second)) == graph);
    for (std::size_t size = 1; size < second.size(); ++size)
      CHECK_CONTAINS(refusal_of(first + second.substr(0, size)), "truncated or damaged");
    CHECK_CONTAINS(refusal_of(first + 'X' + second.substr(1)), "truncated or damaged");
    const std::string apart = (first + zeros).append(second);
    if (ending == "gz" || ending == "xz") {
      CHECK(spell(read_as("g", apart)) == graph);
    } else {
      CHECK_CONTAINS(refusal_of(apart), ending == "bz2" ? "bytes are left" : "damaged");
    }
  }
  CHECK_CONTAINS(refusal_of(gzipped("1 2\n") + "2 3\n"), "bytes are left");
  std::string unsound = gzipped("1 2\n");
  unsound[unsound.size() - 8] ^= 1;  // the checksum
  CHECK_CONTAINS(refusal_of(unsound + gzipped("2 3\n")), "incorrect data check");
}

TEST_CASE("a zip is read by its directory, from a pipe too") {
  const ZipMember graph{.name = "g.el", .contents = "1 2\n"};
  const ZipMember deleted{.name = "old.el", .contents = "7 8\n", .is_listed = false};
  const ZipMember replaced{.name = "g.el", .contents = "7 8\n", .is_listed = false};
  // Its size is not in its header, and its contents look like the record that ends it.
  const ZipMember streamed{
      .name = "README", .contents = "PK\7\10" + std::string(40, '\0'), .flags = 8};
  Scratch folder;
  for (const std::string& zip : {zip_of({deleted, graph}), zip_of({graph, deleted}),
                                 zip_of({graph, replaced}), zip_of({streamed, graph})}) {
    CHECK(spell(read_graph(folder.write("a", zip))) == "1>2 2");
    CHECK(run(folder, "cat a | bfs convert - - --to edges").out == "1 2\n");
  }
  CHECK_CONTAINS(refusal_of(zip_of({{.name = "g.el", .contents = "1 2\n", .flags = 1}})),
                 "it is encrypted");
  CHECK_CONTAINS(refusal_of(zip_of({{.name = "g.el", .contents = "1 2\n", .method = 9}})),
                 "packed in a way that bfs cannot read");
}

TEST_CASE("a long stream is the same, and its cut is seen, on any number of threads") {
  const std::string text = random_edges(300'000);
  const std::string whole = gzipped(text);
  for (const unsigned threads : {1U, 4U}) {
    const ThreadScope scope(threads);
    std::string plain(text.size() + 1, '\0');
    plain.resize(io::decompressed(io::bytes_in_memory(whole))->read(plain.data(), plain.size()));
    CHECK(std::ranges::equal(plain, text));
    CHECK_CONTAINS(refusal_of(whole.substr(0, whole.size() - 9)), "truncated");
    const Members cut{{"g.el", text}};
    CHECK_CONTAINS(refusal_of(packed(cut, "czf -").substr(0, whole.size() * 3 / 4)), "truncated");
  }
}

TEST_CASE("the limit on expansion holds in every layer") {
  const std::string comment(io::kFreeUnpackedBytes * 3 / 2, '#');
  const std::string bomb = gzipped(comment);
  for (const std::string& bytes : {bomb, packed({{"g.el.gz", bomb}}, kZip),
                                   packed({{"g.e", "1 2\n"}, {"g.v", comment}}, kZip)}) {
    CHECK_CONTAINS(refusal_of(bytes), "expands more than 200 times");
  }
}

TEST_CASE("an output is compressed as its name says, and keeps its ids in an archive") {
  Scratch folder;
  folder.write("in.csv", "source,target\n@ann,bob\n");
  folder.write("many.el", random_edges(5000));
  const std::string graph = "@ann>bob bob";
  for (const auto& [name, magic] : Members{{"o.csv.gz", "\x1F\x8B"},
                                           {"o.sg.bz2", "BZh"},
                                           {"o.mtx.xz", "\xFD"},
                                           {"o.tsv.ZST", "\x28\xB5"}}) {
    REQUIRE(run(folder, "bfs convert in.csv " + name).status == 0);
    CHECK(folder.read(name).starts_with(magic));
    CHECK(spell(read_graph(folder.path(name))) == graph);
    const Members both{{name, folder.read(name)}, {name + ".ids", folder.read(name + ".ids")}};
    CHECK(spell(read_as("a", packed(both, kTar))) == graph);
  }
  const Outcome same =
      run(folder,
          "for o in d.csv d.csv.gz; do bfs run many.el --device cpu --output $o; done;"
          "gzip -d <d.csv.gz | cmp - d.csv && cat o.csv.gz | bfs info -");
  CHECK(same.status == 0);
  for (const char* const name : {"o.zip", "o.tar.gz", "o.npy.gz"}) {
    CHECK_CONTAINS(run(folder, std::string("bfs convert in.csv ") + name).err, "cannot write");
    CHECK_CONTAINS(run(folder, std::string("bfs run in.csv --output ") + name).err, "cannot write");
  }
}

TEST_CASE("columns are not taken from a file that says it is no table") {
  const ReadOptions columns{.from_column = "1", .to_column = "2"};
  CHECK_CONTAINS(refusal_of(kMatrix, columns), "are for edge lists");
  CHECK_CONTAINS(refusal_of("p sp 2 1\na 1 2 5\n", columns), "are for edge lists");
}

}  // namespace
}  // namespace bfs::test
