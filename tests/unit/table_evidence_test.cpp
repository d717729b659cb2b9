#include <algorithm>
#include <random>
#include <set>

#include "bfs/error.hpp"
#include "support/files.hpp"
#include "support/graph_files.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

using NamedArcs = std::set<std::pair<std::string, std::string>>;

NamedArcs arcs_of(const GraphFile& file) {
  NamedArcs arcs;
  for (NodeId u = 0; u < file.graph.node_count(); ++u) {
    for (const NodeId v : file.graph.out()[u]) arcs.emplace(file.labels[u], file.labels[v]);
  }
  return arcs;
}

std::string first_warning(const std::string& text) { return read_as("g", text).warnings.at(0); }

/// One graph, exported with other columns around its own two.
struct Export {
  enum Column : std::uint8_t { from, to, row_number, time, relation, weight };

  explicit Export(unsigned seed) : random(seed) {
    for (const Column extra : {row_number, time, relation, weight}) {
      if (random() % 3 != 0) continue;
      columns.insert(columns.begin() + static_cast<std::ptrdiff_t>(random() % (columns.size() + 1)),
                     extra);
    }
    const char delimiter = std::string_view(" \t,;|")[random() % 5];
    const std::string prefix = random() % 2 == 0 ? "" : "user";
    const auto add_row = [&](const std::array<std::string, 6>& cells) {
      for (const Column column : columns) text += cells.at(column) + delimiter;
      text.back() = '\n';
    };
    const auto heading = random() % 3;
    has_heading = heading != 0;
    if (heading == 1) add_row({"Source", "Target", "id", "time", "kind", "weight"});
    if (heading == 2) add_row({"payer", "payee", "txn", "at", "how", "sum"});
    const auto nodes = 20 + random() % 400;
    for (std::uint64_t row = 0, rows = 60 + random() % 400; row < rows; ++row) {
      const auto u = random() % nodes;
      const std::pair arc{prefix + std::to_string(u),
                          prefix + std::to_string((u + 1 + random() % (nodes - 1)) % nodes)};
      arcs.insert(arc);
      add_row({arc.first, arc.second, std::to_string(row),
               std::to_string(1'400'000'000 + random() % 1'000'000),
               random() % 2 == 0 ? "likes" : "pays", std::to_string(random() % 9) + ".5"});
    }
  }

  [[nodiscard]] std::string position(Column column) const {
    return std::to_string(std::ranges::find(columns, column) - columns.begin() + 1);
  }

  std::mt19937 random;
  std::vector<Column> columns{from, to};
  bool has_heading = false;
  std::string text;
  NamedArcs arcs;
};

/// Does as the warnings say. Where they name no columns, the user knows them.
void follow(const std::vector<std::string>& warnings, const Export& table, ReadOptions& options) {
  const std::string use = "use --columns ";
  for (const std::string& warning : warnings) {
    if (const std::size_t at = warning.find(use); at != std::string::npos) {
      options.from_column = warning.at(at + use.size());
      options.to_column = warning.back();
    } else if (contains(warning, "--columns FROM,TO")) {
      options.from_column = table.position(Export::from);
      options.to_column = table.position(Export::to);
    } else if (contains(warning, "--header")) {
      options.header = table.has_heading ? Header::present : Header::absent;
    }
  }
}

TEST_CASE("an export gives its own graph, or warnings that lead to it") {
  for (unsigned seed = 0; seed < 400; ++seed) {
    const Export table(seed);
    INFO("seed ", seed, ": ", table.text.substr(0, 120));
    ReadOptions options;
    GraphFile file = read_as("g", table.text);
    const bool is_in_front = table.position(Export::to) == "2";
    if (contains(table.text, "Source") || (is_in_front && !file.labels.are_names()))
      CHECK(file.warnings.empty());
    for (int step = 0; step < 2 && !file.warnings.empty(); ++step) {
      follow(file.warnings, table, options);
      file = read_as("g", table.text, options);
    }
    CHECK(file.warnings.empty());
    CHECK(arcs_of(file) == table.arcs);
  }
}

TEST_CASE("pandas' default heading, a weight in front and a multi-line list are noticed") {
  CHECK_CONTAINS(first_warning("0,1,2\n4,5,1\n5,4,1\n"), "line 1 was read as an edge");
  CHECK(read_as("g", "0,1\n0,2\n1,2\n").warnings.empty());
  CHECK_CONTAINS(first_warning("2 1 2\n1 3 4\n2 5 6\n1 2 7\n2 4 1\n1 7 3\n2 6 5\n"),
                 "use --columns 2,3");
  CHECK_CONTAINS(message_of<InputError>([] { read_as("g", "0 2\n1 {}\n2 {}\n1 0\n"); }),
                 "multi-line adjacency list");
}

TEST_CASE("the pair of columns that overlaps most is named, however many values the others have") {
  const auto add_row = [](std::string& text, std::initializer_list<std::string> cells) {
    for (const std::string& cell : cells) text += cell + '\t';
    text.back() = '\n';
  };
  for (const unsigned others : {3U, 30U, 300U}) {
    CAPTURE(others);
    std::mt19937 random(others);
    std::string layered;
    std::string related;
    std::string timed;
    std::string named;
    std::string weighted;
    for (unsigned row = 0; row < 3000; ++row) {
      const std::string from = std::to_string(random() % 900);
      const std::string to = std::to_string(random() % 900);
      const auto other = random() % others;
      add_row(layered, {std::to_string(row * others / 3000), from, to, "1"});
      add_row(related, {from, std::to_string(other), to});
      add_row(timed, {from, std::to_string(1000 + other), to});
      add_row(named, {"/m/" + from, "/r/" + std::to_string(other), "/m/" + to});
      add_row(weighted, {from, to, std::to_string(other)});
    }
    CHECK_CONTAINS(first_warning(layered), "use --columns 2,3");
    for (const std::string& text : {related, timed, named})
      CHECK_CONTAINS(first_warning(text), "use --columns 1,3");
    CHECK(read_as("g", weighted).warnings.empty());
  }
}

TEST_CASE("many kinds of heading name the edge, and those of times and places do not") {
  for (const std::string names :
       {"from_stop_id,to_stop_id", "u,v", "FromNodeId,ToNodeId", "src_ip,dst_ip", "node_1,node_2",
        "start_station_id,end_station_id", "origin_airport,dest_airport", "stop_from,stop_to",
        "from_platform,to_platform", "from_candidate,to_candidate"}) {
    CAPTURE(names);
    const GraphFile file = read_as("g", "kind," + names + "\n9,1,4\n7,4,2\n9,2,1\n");
    CHECK(spell(file) == "1>4 2>1 4>2");
    CHECK(file.warnings.empty());
  }
  for (const std::string names :
       {"start_time,end_time", "started_at,ended_at", "valid_from,valid_to", "start_lat,end_lat"}) {
    CAPTURE(names);
    CHECK(spell(read_as("g", "who,whom," + names + "\n1,4,70,80\n4,1,75,90\n")) == "1>4 4>1");
  }
}

TEST_CASE("given columns settle no other doubt") {
  const auto warning = [](const char* text, const char* from, const char* to) {
    return read_as("g", text, {.from_column = from, .to_column = to}).warnings.at(0);
  };
  CHECK_CONTAINS(warning("package,needs\napp,lib\nlib,z\n", "1", "2"),
                 "line 1 was read as an edge");
  CHECK_CONTAINS(warning("nodes 4\nedges 2\n1 2\n2 4\n", "1", "2"), "to line 2 were skipped");
  CHECK_CONTAINS(warning("0 1 1\n1 0 0\n1 0 0\n", "1", "2"), "an adjacency matrix");
  CHECK_CONTAINS(warning("~ a b w\n1 2 9\n2 1 9\n", "a", "b"), "another number of fields");
  CHECK_CONTAINS(warning("a b\n1 2 0.5\n2 3 0.1\n", "a", "b"), "one field short");
}

TEST_CASE("a row that is no edge does not pass in silence") {
  CHECK_CONTAINS(first_warning("from,to\nann,bob\nfrom,to\nbob,cy\n"),
                 "line 3 (1 in all) is the heading again");
  CHECK_CONTAINS(first_warning("| from | to |\n|:--|--:|\n| ann | bob |\n"), "line 2");
  for (const char* text : {"3 2\nann bob\nbob cy\n", "3 2\n70 80\n80 90\n", "0\t1\n70\t80\n"}) {
    CHECK_CONTAINS(first_warning(text), "line 1 was read as an edge");
  }
  for (const char* text : {"from,to\nto,ann\nann,from\n", "0 1\n2 3\n", "0 1\n1 70\n"}) {
    CHECK(read_as("g", text).warnings.empty());
  }
}

TEST_CASE("a format that is not read is named, with the way in") {
  using namespace std::string_literals;
  for (const auto& [text, name] : std::initializer_list<std::pair<std::string, const char*>>{
           {"<?xml version='1.0'?>\n<graphml xmlns='x'>\n", "GraphML"},
           {"<?xml version='1.0'?>\n<gexf>\n", "GEXF"},
           {"Creator \"x\"\ngraph\n[\n node [ id 1 ]\n]\n", "GML"},
           {"strict digraph G {\n a -> b\n}\n", "DOT"},
           {"% note\n*Vertices 2\n*NamedArcs\n1 2\n", "Pajek"},
           {"PAR1\x15\x04", "Parquet"},
           {"\x93NUMPY\x01\0"s, "NumPy"},
           {gzipped("{\"source\": 1}\n"), "JSON"}}) {
    CHECK_CONTAINS(message_of<InputError>([&, &file = text] { read_as("g", file); }),
                   "this is "s + name);
  }
  CHECK_CONTAINS(message_of<InputError>([] { read_as("g.wsg", "\x01"); }), "weighted .wsg");
  CHECK_CONTAINS(message_of<InputError>([] { read_as("g.tgf", "1 a\n2 b\n#\n1 2\n"); }), "TGF");
  CHECK(spell(read_as("g", "graph theory {}\nversion graph {'w': [1]}\n")) ==
        "graph>theory theory version>graph");
}

TEST_CASE("what a file says of itself is honored") {
  CHECK(spell(read_as("g", "Source,Target,Type\na,b,Directed\nb,c,Undirected\n")) == "a>b b>c c>b");
  CHECK(spell(read_as("g", "from to\n1 10 11\n2 11 12\n")) == "10>11 11>12 12");
  CHECK(spell(read_as("g", "% asym dynamic\n1 2 +1 7\n")) == "1>2 2");
  CHECK(spell(read_as("g.graph", "3 2\n2 3\n\n\n")) == "1>2 1>3 2 3");
  CHECK_THROWS_AS(read_as("g", "Source,Target,Type\na,b,Both\nb,c,Directed\n"), InputError);
  CHECK_THROWS_AS(read_as("g.graph", "4 2\n2 3\n"), InputError);
  CHECK_THROWS_AS(read_as("g", "p edge 3 4\ne 1 2\ne 2 1\n"), InputError);

  Scratch folder;
  folder.write("g.v", "1\n2\n7\n");
  folder.write("g.properties", "graph.g.directed = false\n");
  const GraphFile ldbc = read_graph(folder.write("g.e", "2 1 0.5\n"));
  CHECK(spell(ldbc) == "1>2 2>1 7");
  CHECK(ldbc.loops_dropped == 0);
}

}  // namespace
}  // namespace bfs::test
