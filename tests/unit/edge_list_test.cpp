#include "bfs/error.hpp"
#include "support/files.hpp"
#include "support/graph_files.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

std::string graph_in(const std::string& text, const ReadOptions& options = {}) {
  return spell(read_as("g", text, options));
}

std::string warning_for(const std::string& text) {
  const GraphFile file = read_as("g", text);
  return file.warnings.empty() ? "no warning" : file.warnings.front();
}

TEST_CASE("an id of any length is read alike at the start and the end of a file") {
  const std::string filler = "0 1\n0 1\n0 1\n0 1\n0 1\n0 1\n";
  std::vector<std::string> ids{"4294967295", "4294967296", "99999999", "18446744073709551618"};
  for (std::size_t digits = 1; digits <= 12; ++digits) {
    ids.push_back(std::string("290817263540").substr(0, digits));
  }
  for (const std::string& id : ids) {
    const std::string rows = (id + " 0\n1 ").append(id);
    const std::string expected = ("0>1 1>" + id + ' ').append(id) + ">0";
    CHECK(graph_in(filler + rows) == expected);
    CHECK(graph_in((rows + '\n').append(filler)) == expected);
  }
  // These characters are next to the digits in ASCII.
  CHECK(graph_in("0 1\n12: 3/\n" + filler) == "0>1 1 12:>3/ 3/");
}

TEST_CASE("edge lists are read as people save them") {
  const std::string plain = "7 8\n8 9\n7 9\n";
  for (const std::string& text : std::initializer_list<std::string>{
           plain,
           "7 8\r\n8 9\r\n7 9",
           "7 8\r8 9\r7 9\r",
           "\xEF\xBB\xBF" + plain,
           "\xFF\xFE" + utf16(plain, true),
           gzipped(plain),
           gzipped("7 8\n8") + gzipped(" 9\n7 9\n"),
           "\n  7   8 \n\n8\t9\n,,\n7 9\n",
           "7\t8\n8\t9\n7 9\n",
           "7,8\n8, 9\n7 ,9,\n",
           "7;8;0,5\n8;9;1,5\n7;9;2\n",
           "7|8\n8|9\n7|9\n",
           "\"7\",\"8\"\n\"8\",\"9\"\n\"7\",\"9\"\n",
           "07 +8\n8.0 9\n7 9\n",
           "# a comment\n7 8 0.5 1999\n% another\n8 9 0.25 2001\n7 9 1 2002\n",
           "3\n" + plain,
           "3,,\n7,8\n8,9\n7,9\n",
           "Roads of 2026\n\nfrom to\n" + plain,
           "u,v\n7,8\n8,9\n7,9\n",
           "sep=;\n7;8\n8;9\n7;9\n",
           "id,Target,Source\n1,8,7\n2,9,8\n3,9,7\n",
           ",a,b\n0,7,8\n1,8,9\n2,7,9\n",
           "7,8,\"a, \"\"note\"\"\"\n8,9,b\n7,9,c\n",
           "7 8 {'weight': 1, 'x': 2}\n8 9 {}\n7 9 {}\n"}) {
    CAPTURE(text);
    CHECK(graph_in(text) == "7>8 7>9 8>9 9");
  }
}

TEST_CASE("integer ids are kept, and ordered by value") {
  CHECK(graph_in("9003 9001\n9001 9002\n") == "9001>9002 9002 9003>9001");
  CHECK(graph_in("10 9\n4294967295 0\n") == "0 9 10>9 4294967295>0");
  CHECK(graph_in("-1 -10\n18446744073709551615 -2\n4294967296 5\n") ==
        "-10 -2 -1>-10 5 4294967296>5 18446744073709551615>-2");
  CHECK(graph_in("1e+05 1.200000e+01\n12 100000\n") == "12>100000 100000>12");
  const GraphFile file = read_as("g", "5 -3\n");
  CHECK(file.labels.find("05") == 1);
  CHECK(file.labels.find("4") == kNoNode);
  CHECK(read_as("g", "5 9\n").labels.find("4294967301") == kNoNode);
}

TEST_CASE("names are kept, in order of first appearance") {
  CHECK(graph_in("zoe al\nal 05\n05 5\n") == "zoe>al al>05 05>5 5");
  CHECK(graph_in("source,target\nNew York,\"Paris, TX\"\nSan Jose,New York\n") ==
        "New York>Paris, TX Paris, TX San Jose>New York");
  CHECK(graph_in("who\twhom\tweight\nSmith, J\tDoe, A\t1.5\n") == "Smith, J>Doe, A Doe, A");
}

TEST_CASE("a mark in quotes is no delimiter") {
  for (const std::string delimiter : {" ", "\t", ",", ";", "|"}) {
    const std::string text = "\"Ely, UK\"_\"a;b|c\"\nRye_\"Ely, UK\"\n";
    CHECK(graph_in(replace_all(text, "_", delimiter)) == "Ely, UK>a;b|c a;b|c Rye>Ely, UK");
  }
  CHECK(graph_in("5\" pipe,6\" pipe\n") == "5\" pipe>6\" pipe 6\" pipe");
}

TEST_CASE("digits in groups are one id, not several columns") {
  CHECK(graph_in("source;target\n5 500 165;900 027\n1 200 156;5 500 165\n3 700 111;7\n") ==
        "5 500 165>900 027 900 027 1 200 156>5 500 165 3 700 111>7 7");
  CHECK(read_as("g", "1\u00A0200\u00A0300\t4\n1\u00A0200\u00A0301\t4\n").labels.size() == 3);
  CHECK(graph_in("101 102 250,5\n102 103 100,5\n") == "101>102 102>103 103");
}

TEST_CASE("a name far into a file of integers makes every id a name") {
  std::string text;
  for (int i = 600'000; i > 0; --i) text += std::to_string(i % 1000 + 1000) + " 1000\n";
  const GraphFile file = read_as("g", text + "x 1000\n");
  CHECK(file.labels.size() == 1001);
  CHECK(file.labels[1] == "1999");
  CHECK(file.labels[1000] == "x");
  CHECK_CONTAINS(file.warnings.at(0), "'x' is not an integer");
  CHECK_CONTAINS(message_of<InputError>([&] { read_as("g", text + "5\n" + text + "6\n"); }),
                 "g:600001: expected two node ids");
}

TEST_CASE("a mark for a missing value is counted, unless quotes make it a name") {
  for (const std::string mark : {"\\N", "NULL", "NA", "n/a", "<NA>", "NaN", "None", ".", "#REF!"}) {
    const std::string rows = "from,to\nash,elm\nelm,@\noak,@\n";
    CHECK_CONTAINS(warning_for(replace_all(rows, "@", mark)),
                   "on line 3 (2 in all) was read as a node, but may mark a missing value");
    const GraphFile quoted = read_as("g", replace_all(rows, "@", '"' + mark + '"'));
    CHECK(spell(quoted) == replace_all("ash>elm elm>@ @ oak>@", "@", mark));
    CHECK(quoted.warnings.empty());
  }
  CHECK(warning_for("from,to,note\nNa,Nan,NULL\nNAT,Na,NA\n") == "no warning");
  CHECK_CONTAINS(warning_for("1 2\n2 3\n3 4\nTotal 3\n"), "'Total' is not an integer");

  std::string far;  // so that several blocks have marks
  for (int row = 1; row <= 900'000; ++row) far += row % 300'000 == 0 ? "7 NULL\n" : "1234 5678\n";
  CHECK_CONTAINS(warning_for(far), "'NULL' on line 300000 (3 in all)");
}

TEST_CASE("an id that a spreadsheet rounded gets a warning, and an exact one does not") {
  for (const std::string id : {"1.23457E+17", "1,23457E+17", "1.23E+11", "1E+17", "1.23457E17",
                               "1.2345678901234568e+17", "1234567890123450000"}) {
    const std::string warning = warning_for("from;to\n5;" + id + '\n');
    CHECK_CONTAINS(warning, id);
    CHECK_CONTAINS(warning, "looks rounded by a spreadsheet");
  }
  for (const std::string id :
       {"1e+05", "1.2e+06", "1.234560000000000000e+05", "12345e67", "1234567890123456789",
        "1234567890123450", "1000000000000000000000"}) {
    CHECK(warning_for("from;to\n5;" + id + '\n') == "no warning");
  }
  CHECK(warning_for("from;to\n1234567890123450000;1234567890123449999\n") == "no warning");
}

TEST_CASE("direction comes from the file, or from the option") {
  CHECK(graph_in("% sym unweighted\n1 2\n") == "1>2 2>1");
  CHECK(graph_in("# Undirected graph: x.txt\n1 2\n") == "1>2 2>1");
  CHECK(graph_in("% asym unweighted\n1 2\n") == "1>2 2");
  const GraphFile file = read_as("g", "1 2\n2 1\n1 2\n2 2\n", {.undirected = true});
  CHECK(spell(file) == "1>2 2>1");
  CHECK(file.loops_dropped == 1);
  CHECK(file.repeats_dropped == 2);
}

TEST_CASE("a doubtful first row is settled by the header option") {
  CHECK_CONTAINS(warning_for("Week 1\n1 2\n"), "line 1 was read as a heading");
  CHECK(graph_in("Week 1\n1 2\n", {.header = Header::present}) == "1>2 2");
  CHECK(graph_in("Week 1\n1 2\n", {.header = Header::absent}) == "Week>1 1>2 2");
  CHECK_CONTAINS(warning_for("boss,aide\nann,bob\nbob,cy\n"), "line 1 was read as an edge");
  CHECK_CONTAINS(warning_for("5 3\n1 2\n2 5\n1 4\n"), "line 1 was read as an edge");
  CHECK_CONTAINS(warning_for("ann,bob\n#cy,bob\nbob,ann\n"),
                 "line 2 (1 in all) was read as a comment");
  CHECK_CONTAINS(warning_for("9\n1 2\n"), "the count row says 9");
  CHECK(warning_for("ann,bob\nbob,cy\n") == "no warning");
}

TEST_CASE("a faulty edge list is refused at its line") {
  for (const auto& [text, message] : std::initializer_list<std::pair<std::string, const char*>>{
           {"1 2\n2 3\n3", "g:3: expected two node ids"},
           {"1,2\n2,3\n,4,5\n", "g:3: expected two node ids"},
           {"1,2,x\n2,3,\"two\nlines\"\n", "g:2: a quote is not closed"},
           {"# Nodes: 3 Edges: 3\n1 2\n2 3\n",
            "g:1: the header declares 3 edges, but the file has 2"},
           {"# Nodes: 3 Edges: 2\nNaN 2\n2 3\n", "Also, line 2 was read as a heading"},
           {"% sym unweighted\n% 3 9 9\n1 2\n", "g:2: the header declares 3 edges"},
           {"% bip unweighted\n1 1\n", "g:1: this KONECT network is bipartite"},
           {"0 1 2\n1 2\n2 0 3 4 5 6\n", "g:1: this looks like an adjacency list"}}) {
    CHECK_CONTAINS(message_of<InputError>([&, &file = text] { graph_in(file); }), message);
  }
  CHECK(graph_in("# Nodes: 3 Edges: 3\n1 2\n", {.format = GraphFormat::edge_list}) == "1>2 2");
}

}  // namespace
}  // namespace bfs::test
