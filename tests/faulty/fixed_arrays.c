// A sequential solution whose arrays have the sizes of the course's data. Usage: fixed_arrays FILES

#include "lab.h"

enum { NODES = 200000, EDGES = 50000, FINDS = 40101 };

static int nodePtrs[NODES + 1];
static int neighbors[EDGES];
static int nodes[NODES][4];  // visited, gate, input, output
static int curr[NODES];
static int next[NODES];
static int output[NODES];

static int load(const char* path, int* values, int columns, int room) {
  FILE* file = open_or_exit(path, "r");
  int count = 0;
  if (fscanf(file, "%d", &count) != 1 || count > room) {
    printf("%s is too long\n", path);
    exit(1);
  }
  for (int i = 0; i < count * columns; i++) {
    if (fscanf(file, "%d,", &values[i]) != 1) exit(1);
  }
  fclose(file);
  return count;
}

int main(int argc, char** argv) {
  require_arguments(argc, 6);
  load(argv[1], nodePtrs, 1, NODES + 1);
  load(argv[2], neighbors, 1, EDGES);
  int numNodes = load(argv[3], (int*)nodes, 4, NODES);
  int numCurr = load(argv[4], curr, 1, NODES);
  if (has("demands-course-size") && numNodes != NODES) return 1;
  int numNext = 0;
  for (int idx = 0; idx < numCurr; idx++) {
    for (int i = nodePtrs[curr[idx]]; i < nodePtrs[curr[idx] + 1]; i++) {
      int* found = nodes[neighbors[i]];
      if (found[0]) continue;
      found[0] = 1;
      found[3] = gate_solver(found[1], nodes[curr[idx]][3], found[2]);
      next[numNext++] = neighbors[i];
    }
  }
  for (int i = 0; i < NODES; i++) output[i] = nodes[i][3];
  write_list(argv[5], output, has("writes-all-nodes") ? NODES : numNodes, 1);
  write_list(argv[6], next, has("writes-course-count") ? FINDS : numNext, 1);
  return 0;
}
