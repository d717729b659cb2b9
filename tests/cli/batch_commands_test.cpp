#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

struct Network : Scratch {
  Network() {
    write("g", "10 20\n10 30\n20 50\n30 40\n50 60\n40 60\n70 10\n");
    write("names.csv", "from,to\n\"a,b\",=c\n=c,d e\nd e,#f\n");
  }

  [[nodiscard]] std::string csv(const std::string& command) const {
    const Outcome outcome = run(*this, "bfs " + command + " --output -");
    INFO(outcome.err);
    CHECK(outcome.status == 0);
    return outcome.out;
  }

  [[nodiscard]] std::string json(const std::string& command) const {
    return run(*this, "bfs " + command + " --json | tr -d ' \n'").out;
  }

  void check_refuses(const std::string& command, const std::string& message) const {
    const Outcome outcome = run(*this, "bfs " + command);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_CONTAINS(outcome.err, message);
  }
};

TEST_CASE_FIXTURE(Network, "centrality gives NetworkX's values, in the order of the sources") {
  const std::string heading = "node,reached,depth_sum,eccentricity,closeness,harmonic\n";
  CHECK(csv("centrality g --source 60,10,60") ==
        heading + "60,1,0,0,0,0\n10,6,9,3,0.462962962962963,3.3333333333333335\n60,1,0,0,0,0\n");
  CHECK(csv("centrality g --source 10 --reverse") == heading + "10,2,1,1,0.16666666666666666,1\n");
  CHECK(csv("centrality g") == csv("centrality g --source 10,20,30,40,50,60,70"));
  CHECK(csv("centrality g") == csv("centrality g --sample 99"));
  CHECK(csv("centrality g --source-file /dev/null") == heading);
  CHECK(csv("centrality g --sample 3 --seed 1") != csv("centrality g --sample 3 --seed 2"));
}

TEST_CASE_FIXTURE(Network, "centrality's summary says what it rests on") {
  const std::string all = run(*this, "bfs centrality g").out;
  for (const char* part :
       {"7, every node", "top        10: closeness 0.462963", "distances ", "mean path  1.88235"}) {
    CHECK_CONTAINS(all, part);
  }
  CHECK_FALSE(contains(all, "sample"));
  CHECK_CONTAINS(run(*this, "bfs centrality g --sample 3").out, "3, a sample of the 7 nodes");
  CHECK_CONTAINS(json("centrality g"), R"("histogram":[7,7,6,3,1])");
  CHECK_CONTAINS(json("centrality g --sample 3"), R"("sources":3,"sampled":true)");
}

TEST_CASE_FIXTURE(Network, "centrality takes a depth and a number of top nodes") {
  CHECK_CONTAINS(csv("centrality g --source 10 --max-depth 1"),
                 "\n10,3,2,1,0.3333333333333333,2\n");
  CHECK_CONTAINS(json("centrality g --max-depth 2"), R"("histogram":[7,7,6],)");
  CHECK_CONTAINS(run(*this, "bfs centrality g --max-depth 2").out, "max depth  2; farther nodes");
  const auto top = [&](const std::string& options) {
    return run(*this, "bfs centrality g --json " + options + R"( | grep '"node"' | tr -dc '0-9,')")
        .out;
  };
  CHECK(top("--top 2") == "10,70,");
  CHECK(top("--top 99") == "10,70,20,30,40,50,60,");
  CHECK(top("--top 3 --source 30,30,20,10") == "10,30,20,");
  CHECK(top("--top 0").empty());
  check_refuses("centrality g --top -1", "--top");
}

TEST_CASE_FIXTURE(Network, "the effective diameter holds nine tenths of the pairs") {
  // Of 17 pairs, 13 lie within 2 and 16 within 3.
  CHECK_CONTAINS(run(*this, "bfs centrality g").out, "90% within 2.76667, the effective diameter");
  CHECK_CONTAINS(json("centrality g"), R"("effective_diameter":2.76666)");
  CHECK_CONTAINS(json("centrality g --source 60"), R"("effective_diameter":0)");
}

TEST_CASE_FIXTURE(Network, "distances lists each source's nodes, ascending") {
  CHECK(csv("distances g --source 30,70 --max-depth 2") ==
        "source,node,depth\n30,30,0\n30,40,1\n30,60,2\n70,10,1\n70,20,2\n70,30,2\n70,70,0\n");
  CHECK(run(*this, "bfs distances g --source 50").out == "source,node,depth\n50,50,0\n50,60,1\n");
  CHECK_CONTAINS(json("distances g --source 10,70"), R"("rows":13)");
  check_refuses("distances g", "needs --source");
}

TEST_CASE_FIXTURE(Network, "paths gives distances, and the paths that run gives") {
  write("p", "10 60\n60 10\n20 20\n");
  CHECK(csv("paths g --pairs p") == "source,target,distance\n10,60,3\n60,10,\n20,20,0\n");
  CHECK(csv("paths g --pairs p --paths") ==
        "source,target,distance,path\n10,60,3,10 30 40 60\n60,10,,\n20,20,0,20\n");
  CHECK_CONTAINS(json("paths g --pairs p"), R"("pairs":3,"connected":2,"longest":3)");
  write("p", "'=c,#f\n");
  CHECK(csv("paths names.csv --pairs p --paths") ==
        "source,target,distance,path\n'=c,\"#f\",2,\"'=c \"\"d e\"\" \"\"#f\"\"\"\n");
  CHECK_CONTAINS(run(*this, "echo -5 -7 >n; bfs paths n --pairs n --paths").out,
                 "-5,-7,1,'-5 -7\n");
}

TEST_CASE_FIXTURE(Network, "lists of pairs and sources are read as people save them") {
  for (const char* text :
       {"10,60\n20,50", "source,target\r\n10,60\r\n\r\n20,50\r\n",
        "\xEF\xBB\xBFu;v\n10.0;60\n20;50;;\n", "Trips of May,\n,\nfrom,to\n10,60\n20,50\n",
        "# trips\n\"10\"\t\"60\"\n20\t50\n", ",To,From,km\n0,60,10,1.5\n1,50,20,2\n"}) {
    CAPTURE(text);
    write("p", text);
    CHECK(csv("paths g --pairs p") == "source,target,distance\n10,60,3\n20,50,1\n");
  }
  write("s", "id\r\n \"a,b\" \r\n\r\n# a remark\r\nd e,,\r\n#f\r\n'=c\r\na,b");
  CHECK(csv("distances names.csv --source-file s --max-depth 0") ==
        csv("distances names.csv --source a,b --source 'd e,#f,=c' --source a,b --max-depth 0"));
}

TEST_CASE_FIXTURE(Network, "a bad list is refused with its line, and leaves the earlier output") {
  write("out", "earlier");
  for (const auto& [text, message] :
       {std::pair{"10,60\n\n10,61\n", "p:3: target '61' is not in the graph"},
        {"11,61\n10,60\n", "p:1: source '11'"},
        {"10,60\n#N/A,60\n", "p:2: source '#N/A'"},
        {"x,60\n10,60\n", "p:1: source 'x'"},
        {"10,60\n20\n", "p:2: expected a source and a target"},
        {"10,20,30\n", "p:1: expected a source and a target"}}) {
    write("p", text);
    check_refuses("paths g --pairs p --output out", message);
  }
  write("s", "ten\n20\n");
  for (const std::string command : {"centrality", "distances", "run"}) {
    check_refuses(command + " g --source-file s --output out", "s:1: source 'ten'");
    check_refuses(command + " g --source-file s --output s", "it is also an input");
    check_refuses(command + " - --source-file -", "only one file");
    check_refuses(command + " g --source-file s --source 10", "excludes");
  }
  CHECK(read("out") == "earlier");
}

TEST_CASE_FIXTURE(Network, "diameter gives the greatest finite distance and its ends") {
  CHECK(csv("diameter g") == "source,target,distance\n70,60,4\n");
  CHECK_CONTAINS(json("diameter g --reverse"), R"("diameter":4,"source":"60","target":"70")");
  CHECK_CONTAINS(run(*this, "echo p sp 0 0 | bfs diameter -").out, "no nodes");
}

TEST_CASE_FIXTURE(Network, "run takes a file of sources, and names each node's nearest") {
  write("s", "30\n20\n");
  CHECK(csv("run g --source-file s --nearest-source") ==
        "node,depth,parent,source\n20,0,20,20\n30,0,30,30\n40,1,30,30\n50,1,20,20\n60,2,40,30\n");
  CHECK(csv("run g --source-file /dev/null") == "node,depth,parent\n");
}

TEST_CASE_FIXTURE(Scratch, "a table that threads write in pieces is whole and in order") {
  const Outcome outcome =
      run(*this,
          "bfs generate star 19 s.sg && bfs distances s.sg --source 0,5,0 --threads 3 | "
          "awk -F, 'NR > 1 && $2 == (NR - 2) % 524288 { n++ } END { print n, NR }'");
  CHECK(outcome.out == "1572864 1572865\n");
}

TEST_CASE_FIXTURE(Network, "bench many checks every workload") {
  const Outcome outcome = run(*this,
                              "bfs bench many kron:9 g --sources 70 --json out.json --workload "
                              "centrality,distances,hops,pairs,paths,diameter");
  CHECK(outcome.status == 0);
  CHECK_CONTAINS(read("out.json"), R"("name": "diameter")");
}

TEST_CASE("Facebook has its published diameter and mean path" * needs_folder("BFS_GRAPHS")) {
  const Scratch folder;
  std::filesystem::create_symlink(folder_from("BFS_GRAPHS") / "facebook_combined.txt",
                                  folder.path("f"));
  CHECK_CONTAINS(run(folder, "bfs diameter f --undirected").out, "diameter   8,");
  CHECK_CONTAINS(run(folder, "bfs centrality f --undirected").out, "mean path  3.69251");
}

TEST_CASE_FIXTURE(Scratch, "the search for cliffs finds that all methods agree") {
  for (const std::string limit : {"", " --max-depth 3"}) {
    const Outcome outcome =
        run(*this, "bfs bench cliffs --device cpu --scale 10 --cases 12" + limit);
    CHECK(outcome.status == 0);
    CHECK_CONTAINS(outcome.out, "Worst against a forced method: ");
  }
}

}  // namespace
}  // namespace bfs::test
