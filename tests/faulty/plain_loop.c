// The sequential solution. Usage: plain_loop FILES

#include "lab.h"

static int solve(const struct Lab* lab, int node, int neighbor) {
  int gate = lab->gate[has("parent-gate") ? node : neighbor];
  int a = lab->output[has("own-output") ? neighbor : node];
  int b = lab->input[has("parent-input") ? node : neighbor];
  if (has("input-as-signal")) a = lab->input[node];
  if (gate == XNOR && has("xnor-as-xor")) return a ^ b;
  if (gate == NAND && has("bitwise-not")) return ~(a & b);
  if (gate == NOR && has("bitwise-not")) return ~(a | b);
  return gate_solver(gate, a, b);
}

static int row_end(const struct Lab* lab, int node) {
  int start = lab->nodePtrs[node];
  int length = lab->nodePtrs[node + 1] - start;
  if (has("row-end")) length++;
  if (has("row-short")) length--;
  if (has("two-rows")) length = lab->nodePtrs[node + 2] - start;
  if (has("short-length")) length = (unsigned short)length;
  if (has("row-limit") && length > 64) length = 64;
  return start + length;
}

static int step(struct Lab* lab, int* next) {
  const int tests = !has("no-test");
  const int marksParent = has("marks-parent");
  const int stores = !has("no-store");
  const int idMask = has("short-ids") ? 0xFFFF : -1;
  int numNext = 0;
  for (int idx = has("skips-first"); idx < lab->numCurr - has("skips-last"); idx++) {
    int node = lab->curr[has("backwards") ? lab->numCurr - 1 - idx : idx];
    if (has("index-as-node")) node = idx;
    for (int i = lab->nodePtrs[node], end = row_end(lab, node); i < end; i++) {
      int neighbor = lab->neighbors[i] & idMask;
      if (tests && lab->visited[neighbor]) continue;
      lab->visited[marksParent ? node : neighbor] = 1;
      if (stores) lab->output[neighbor] = solve(lab, node, neighbor);
      next[numNext++] = neighbor;
    }
  }
  return numNext;
}

int main(int argc, char** argv) {
  require_arguments(argc, 6);
  struct Lab lab = read_lab(argv + 1);
  if (has("aborts-when-empty") && lab.numCurr == 0) abort();
  if (has("flags-unread")) memset(lab.visited, 0, (size_t)lab.numNodes * sizeof(int));
  if (has("room-for-4096") && lab.numCurr > 4096) lab.numCurr = 4096;
  if (has("room-for-50000") && lab.numCurr > 50000) lab.numCurr = 50000;
  int* next = new_ints(lab.numEdges + lab.numCurr);
  int numNext = step(&lab, next);
  if (has("count-by-value")) numNext = 0;
  if (has("short-count")) numNext = (unsigned short)numNext;
  write_lab(argv + 1, &lab, next, numNext);
  return 0;
}
