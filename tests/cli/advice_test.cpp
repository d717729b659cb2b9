// A reader's advice, once followed, gives the right graph and no further warning.

#include <string>
#include <vector>

#include "io/archive.hpp"
#include "support/binary_files.hpp"
#include "support/graph_files.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

using namespace std::string_literals;

struct Advised {
  std::string file;
  std::string advice;  // a part of the message
  std::string deed;    // the options, the rewritten file, or the command
  std::string graph;
};

void check_advice(const Scratch& folder, const std::string& name, const std::string& advice) {
  CHECK_CONTAINS(run(folder, "bfs info " + name).err, advice);
}

void check_graph(const Scratch& folder, const std::string& input, const std::string& graph) {
  const Outcome outcome = run(folder, "bfs convert " + input + " out.sg");
  INFO(input, ": ", outcome.err);
  REQUIRE(outcome.status == 0);
  CHECK_FALSE(contains(outcome.err, "warning"));
  CHECK(spell(read_graph(folder.path("out.sg"))) == graph);
}

TEST_CASE_FIXTURE(Scratch, "the options that a message names give the graph") {
  for (const Advised& each : std::vector<Advised>{
           {"a is b\nb is c\n", "use ", "--columns 1,3", "a>b b>c c"},
           {"a -> b\nb -> c\n", "arrows; use ", "--columns 1,3", "a>b b>c c"},
           {"pkg,needs\napp,lib\nlib,z\n", "holds counts, use ", "--header yes", "app>lib lib>z z"},
           {"5 3\n1 2\n2 5\n1 4\n", "holds counts, use ", "--header yes", "1>2 1>4 2>5 4 5"},
           {"u v\nv w\nw x\n", "a heading, use ", "--header yes", "v>w w>x x"},
           {"a b\n1 2\n", "an edge, use ", "--header no", "a>b b 1>2 2"},
           {"a b\nc d\n1 2\n", "are edges, use ", "--header no", "a>b b c>d d 1>2 2"},
           {"1 2\n2 7 5 6\n7 1\n9 1\n", "every edge, use ", "--format edges --columns 1,2",
            "1>2 2>7 7>1 9>1"},
           {"3 2\n2 3\n1 1\n1 1\n", "choose with --format metis or ", "--format edges",
            "1 2>3 3>2"},
           {"%%MatrixMarket matrix coordinate pattern symmetric\n2 1\n3 1\n", "removed, use ",
            "--format edges --undirected", "1>2 1>3 2>1 3>1"}}) {
    write("g", each.file);
    check_advice(*this, "g", each.advice + each.deed);
    check_graph(*this, "g " + each.deed, each.graph);
  }
}

TEST_CASE_FIXTURE(Scratch, "an option that a message leaves to fill in gives the graph") {
  const std::string zip = zip_of({{"a.el", "1 2\n"}, {"b.el", "3 4\n"}});
  for (const Advised& each : std::vector<Advised>{
           {"x 1 5\ny 2 6\n", "ids; --columns FROM,TO", "--columns 2,3", "1>5 2>6 5 6"},
           {"0 1 .5\n1 2 .5\n2 0 .5\n", "rows; --columns FROM,TO", "--columns 1,2", "0>1 1>2 2>0"},
           {"1 4\n4 1 70\n1 7\n", "uneven; --columns FROM,TO", "--columns 1,2", "1>4 1>7 4>1 7"},
           {"from to\n1 7 8\n2 8 9\n", "positions with --columns", "--columns 2,3", "7>8 8>9 9"},
           {"from to\n1 2 .5\n2 3 .5\n", "positions with --columns", "--columns 1,2", "1>2 2>3 3"},
           {"trip no from to km\n5 1 2 9\n4 2 1 9\n", "positions with --columns", "--columns 2,3",
            "1>2 2>1"},
           {zip, "choose one with --member", "--member b.el", "3>4 4"}}) {
    write("g", each.file);
    check_advice(*this, "g", each.advice);
    check_graph(*this, "g " + each.deed, each.graph);
  }
  write("g", "Who,Whom\na,b\n");
  check_advice(*this, "g --columns who,whom", "give each as it is written");
  check_graph(*this, "g --columns Who,Whom", "a>b b");
}

TEST_CASE_FIXTURE(Scratch, "a file that is read all the same keeps its warning") {
  for (const Advised& each : std::vector<Advised>{
           {"# Nodes: 3 Edges: 3\n1 2\n", "use --format edges", "declares 3 edges", "1 2\n"},
           {"% asym dynamic\n1 2 1\n1 3 -1\n", "use --format edges", "removes an edge",
            "1 2\n1 3\n"}}) {
    write("g", each.file);
    check_advice(*this, "g", each.advice);
    const Outcome outcome = run(*this, "bfs convert g - --to edges --format edges");
    CHECK(outcome.out == each.graph);
    CHECK_CONTAINS(outcome.err, each.deed);
  }
}

TEST_CASE_FIXTURE(Scratch, "a file that is changed as a message says gives the graph") {
  const std::string rewrite = "rewrite it with one edge a row";
  const std::string banner = "%%MatrixMarket matrix ";
  for (const Advised& each : std::vector<Advised>{
           {"from,to\na,NA\nNA,b\nb,a\n", "remove such rows", "from,to\nb,a\n", "b>a a"},
           {"from,to\nEU,NA\n", "put it in quotes", "from,to\nEU,\"NA\"\n", "EU>NA NA"},
           {"from,to\n5,1.23457E+17\n", "export the ids again as text",
            "from,to\n5,\"123456789012345678\"\n", "5>123456789012345678 123456789012345678"},
           {"from,to\na,b\nfrom,to\nb,a\n", "remove such rows", "from,to\na,b\nb,a\n", "a>b b>a"},
           {"a,b\n#c,b\n", "quote its first id", "a,b\n\"#c\",b\n", "a>b b #c>b"},
           {"#c,b\na,b\n", "quote its first id", "\"#c\",b\na,b\n", "#c>b b a>b"},
           {"1,2\n#N/A,1\n", "mend it", "1,2\n3,1\n", "1>2 2 3>1"},
           {"nodes 3\nedges 2\n1 2\n2 3\n", "start each title with #",
            "#nodes 3\n#edges 2\n1 2\n2 3\n", "1>2 2>3 3"},
           {"0 1 1\n0 0 1\n0 0 0\n", rewrite, "0 1\n0 2\n1 2\n", "0>1 0>2 1>2 2"},
           {"0: 1 2\n1: 2\n", rewrite, "0 1\n0 2\n1 2\n", "0>1 0>2 1>2 2"},
           {"0 2\n1 {}\n2 {}\n1 0\n", rewrite, "0 1\n0 2\n", "0>1 0>2 1 2"},
           {"7 7 8 8 9\n8 9 7 9 7\n", rewrite, "7 8\n7 9\n8 7\n8 9\n9 7\n", "7>8 7>9 8>7 8>9 9>7"},
           {"Ely Rye\nSt Ives Great Ayton\nEly St Ives\n", "quote such names",
            "Ely Rye\n\"St Ives\" \"Great Ayton\"\nEly \"St Ives\"\n",
            "Ely>Rye Ely>St Ives Rye St Ives>Great Ayton Great Ayton"},
           {"(0, 0) (0, 1)\n(0, 1) (0, 0)\n", "put each in quotes",
            "\"(0, 0)\" \"(0, 1)\"\n\"(0, 1)\" \"(0, 0)\"\n", "(0, 0)>(0, 1) (0, 1)>(0, 0)"},
           {"% bip unweighted\n1 1\n2 1\n", "Give them distinct ids and remove this line",
            "u1 m1\nu2 m1\n", "u1>m1 m1 u2>m1"},
           {banner + "array real general\n2 2\n0\n1\n0\n0\n", "save it as coordinate",
            banner + "coordinate real general\n2 2 1\n2 1 1\n", "1 2>1"}}) {
    write("g", each.file);
    check_advice(*this, "g", each.advice);
    write("g", each.deed);
    check_graph(*this, "g", each.graph);
  }
  write("g", "Needs, 2026\npkg,needs\napp,lib\nlib,z\n");
  check_advice(*this, "g", "use --header yes, and start any titles with #");
  write("g", '#' + read("g"));
  check_graph(*this, "g --header yes", "app>lib lib>z z");

  write("g.tgf", "1 a\n2 b\n#\n1 2\n");
  check_advice(*this, "g.tgf", "keep only the rows below its # line, under another name");
  REQUIRE(run(*this, "sed '1,/^#/d' g.tgf >g").status == 0);
  check_graph(*this, "g", "1>2 2");

  write("g.ids", "bfs-ids 1\ngraph 1 0 0\nrange 7\n");
  check_advice(*this, "g", "delete that file");
  REQUIRE(run(*this, "rm g.ids").status == 0);
  check_graph(*this, "g", "1>2 2");
}

TEST_CASE_FIXTURE(Scratch, "a file that is unpacked as a message says gives the graph") {
  const std::string long_window = "\x28\xB5\x2F\xFD\0\xA8\x21\0\0"s + "1 2\n";
  const std::string bomb = gzipped("1 2\n" + std::string(io::kFreeUnpackedBytes * 3 / 2, '\n'));
  for (const Advised& each : std::vector<Advised>{
           {long_window, "unpack it first with zstd -d --long=31", "zstd -d --long=31", "1>2 2"},
           {bomb, "if that is right, unpack it first", "gzip -d", "1>2 2"}}) {
    write("packed", each.file);
    check_advice(*this, "packed", each.advice);
    constexpr int kNotInstalled = 127;
    if (run(*this, each.deed + " <packed >g").status == kNotInstalled) {
      MESSAGE("skipped, for want of the program: ", each.deed);
    } else {
      check_graph(*this, "g", each.graph);
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "a list of pairs that is changed as a message says gives the answer") {
  write("g", "a b\nb c\n");
  for (const Advised& each : std::vector<Advised>{
           {"who,whom\na,c\n", "name the columns 'source' and 'target'", "source,target\na,c\n",
            ""},
           {"a,c,9\n", "head the two 'source' and 'target'", "source,target,n\na,c,9\n", ""},
           {zip_of({{"p", "a,c\n"}}), "give the list itself", "a,c\n", ""}}) {
    write("p", each.file);
    CHECK_CONTAINS(run(*this, "bfs paths g --pairs p").err, each.advice);
    write("p", each.deed);
    CHECK(run(*this, "bfs paths g --pairs p").out == "source,target,distance\na,c,2\n");
  }
}

}  // namespace
}  // namespace bfs::test
