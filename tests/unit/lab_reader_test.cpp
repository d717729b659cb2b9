#include <functional>

#include "bfs/error.hpp"
#include "lab/lab_files.hpp"
#include "support/circuits.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

Circuit read(const SmallLab& lab) {
  Scratch folder;
  return read_circuit(lab.write(folder));
}

std::string after_count(std::string text, const char* insertion, std::size_t offset) {
  return text.insert(text.find('\n') + offset, insertion);
}

TEST_CASE("the lab's files are read") {
  const Circuit circuit = read({});
  CHECK(circuit.offsets == std::vector<EdgeCount>{0, 2, 4, 5, 5, 5});
  CHECK(circuit.neighbors == std::vector<NodeId>{2, 3, 2, 0, 4});
  CHECK(circuit.nodes[1] == Node{true, Gate::kOr, true, 1});
  CHECK(circuit.nodes[4] == Node{false, Gate::kXnor, false, -1});
  CHECK(circuit.frontier == std::vector<NodeId>{1, 0});
}

TEST_CASE("files are read as people save them") {
  using Text = const std::string&;
  const std::vector<std::function<std::string(Text)>> forms{
      [](Text t) { return replace_all(t, "\n", "\r\n"); },
      [](Text t) { return replace_all(t, "\n", "\r"); },
      [](Text t) { return "\xEF\xBB\xBF" + t; },
      [](Text t) { return "\xFF\xFE" + utf16(replace_all(t, "\n", "\r\n"), true); },
      [](Text t) { return "\xFE\xFF" + utf16(t, false); },
      [](Text t) { return utf16(t, true); },
      [](Text t) { return "\n" + replace_all(t, "\n", "\n\n,,,\n\f"); },
      [](Text t) { return replace_all(replace_all(t, "\n", " \n  "), ",", " ,\xC2\xA0"); },
      [](Text t) { return t.substr(0, t.size() - 1); },
      [](Text t) { return replace_all(t, ",", ";"); },
      [](Text t) { return replace_all(t, ",", "\t"); },
      [](Text t) { return '"' + replace_all(replace_all(t, ",", "\",\""), "\n", "\"\n\""); },
      [](Text t) { return replace_all(t, "\n", ".0\n"); },
      [](Text t) { return replace_all(t, "\n", ".000e+00\n"); },
      [](Text t) { return replace_all(t, "-", "\xE2\x88\x92"); },
      [](Text t) { return after_count(t, "# saved 25 Dec\n", 1); },
      [](Text t) { return after_count(t, ",,,", 0); },
      [](Text t) { return "2026 lab 3, group 9\n" + t; },
      [](Text t) { return after_count(t, "visited,gate,input,output\n", 1); },
  };
  for (std::size_t form = 0; form < forms.size(); ++form) {
    CAPTURE(form);
    SmallLab lab;
    for (std::string& text : lab.text) text = forms[form](text);
    CHECK(read(lab) == read({}));
  }
}

TEST_CASE("a fault is reported with its file, line and cause") {
  struct Fault {
    std::size_t file;
    const char* text;
    const char* message;
  };
  for (const Fault& fault : std::initializer_list<Fault>{
           {0, "", "in1:1: the file has no data"},
           {0, "0\n", "in1:1: there are no offsets"},
           {0, "-6\n", "in1:1: expected the number of rows"},
           {0, "7\n0\n2\n4\n5\n5\n5\n", "in1:1: the count is 7, but 6 rows"},
           {0, "4\n0\n2\n4\n5\n5\n\n5\n", "in1:1: the count is 4, but 6 rows"},
           {0, "9000000000000000000\n0\n", "in1:1: the count is 9000000000000000000, but 1"},
           {0, "6\n1\n2\n4\n5\n5\n5\n", "in1:2: the first offset must be 0"},
           {0, "6\n0\n\n4\n2\n5\n5\n5\n", "in1:5: offsets must not fall"},
           {0, "6\n0\n2\n4\n5\n5\n6\n", "in2:1: there are 5 neighbors, but the last offset"},
           {0, "7\n0\n2\n4\n5\n5\n5\n5\n", "in3:1: there are 5 nodes, but the 7 offsets"},
           {1, "5\n2\nx\n2\n0\n4\n", "in2:3: 'x' is not a whole number"},
           {1, "5\nx\n3\n2\n0\n4\n", "line 2, 'x', was read as a heading"},
           {1, "5\n2\n1.2E+11\n", "in2:3: '1.2E+11' is not a whole number"},
           {1, "5\n2\n1.25e+01\n", "in2:3: '1.25e+01' is not a whole number"},
           {1, "5\n2\n1.5\n2\n0\n4\n", "in2:3: '1.5' is not a whole number"},
           {1, "5\n2\n1.000\n2\n0\n4\n", "in2:3: '1.000' is not a whole number"},
           {1, "5\n2\n99999999999999999999\n", "in2:3: '99999999999999999999' is too large"},
           {1, "5\n2\n4294967298\n2\n0\n4\n", "in2:3: node 4294967298 is out of range"},
           {1, "5\n2\n5\n2\n0\n4\n", "in2:3: node 5 is out of range"},
           {1, "5\n2\n-1\n2\n0\n4\n", "in2:3: node -1 is out of range"},
           {1, "5\n2\n3,2\n0\n4\n", "in2:3: expected 1 value in the row, found 2"},
           {2, "1,0,0,0\n", "in3:1: expected the number of rows"},
           {2, "5\n2,0,0,0\n", "in3:2: visited must be 0 or 1, not 2"},
           {2, "5\n1,6,0,0\n", "in3:2: the gate must be 0 to 5, not 6"},
           {2, "5\n1,AND,0,0\n", "in3:2: 'AND' is not a whole number"},
           {2, "5\n1,0,-1,0\n", "in3:2: the input must be 0 or 1, not -1"},
           {2, "5\n1,0,0,256\n", "in3:2: the output must be -1, 0 or 1, not 256"},
           {2, "5\n1,,0,0\n", "in3:2: expected 4 values"},
           {2, "5\n1,0,0,-1\n1,0,0,0\n0,0,0,0\n0,0,0,0\n0,0,0,0\n",
            "in4:3: frontier node 0 has no output"},
           {3, "1\n4\n", "in4:2: frontier node 4 is not visited"},
           {3, "1\n5\n", "in4:2: node 5 is out of range"},
           {3, "3x\n1\n0\n", "in4:1: '3x' is not a whole number"}}) {
    SmallLab lab;
    lab.text.at(fault.file) = fault.text;
    CHECK_CONTAINS(message_of<InputError>([&] { read(lab); }), fault.message);
  }
}

TEST_CASE("any two swapped arguments are named") {
  Scratch folder;
  const std::vector<std::string> right = paths_of(SmallLab().write(folder));
  for (std::size_t a = 0; a < right.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      std::vector<std::string> paths = right;
      std::swap(paths[a], paths[b]);
      CHECK_CONTAINS(
          message_of<InputError>([&] { read_circuit({paths[0], paths[1], paths[2], paths[3]}); }),
          "This order is valid: " + right[0] + " " + right[1] + " " + right[2] + " " + right[3]);
    }
  }
}

TEST_CASE("a written circuit reads back the same") {
  const Scratch folder;
  const CircuitFiles files = circuit_files_in(folder.path());
  for (unsigned seed = 0; seed < 8; ++seed) {
    const Circuit circuit = awkward_circuit(seed);
    write_circuit(circuit, files);
    CHECK(read_circuit(files) == circuit);
  }
}

}  // namespace
}  // namespace bfs::test
