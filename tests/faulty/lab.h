// What the solutions in this folder share: the files and the gates. Each solution is right, but for
// the faults that the variable FAULTS names, such as FAULTS="swapped xnor-as-xor".

#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __CUDACC__
#define ANYWHERE __host__ __device__
#else
#define ANYWHERE
#endif

enum { AND, OR, NAND, NOR, XOR, XNOR };

struct Lab {
  int numNodes, numEdges, numCurr;
  int *nodePtrs, *neighbors, *visited, *gate, *input, *output, *curr;
};

static inline int has(const char* fault) {
  static const char* faults;
  if (!faults) faults = getenv("FAULTS");
  const size_t length = strlen(fault);
  for (const char* at = faults; at && (at = strstr(at, fault)); at += length) {
    if ((at == faults || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) return 1;
  }
  return 0;
}

static inline ANYWHERE int gate_solver(int gate, int a, int b) {
  switch (gate) {
    case AND:
      return a && b;
    case OR:
      return a || b;
    case NAND:
      return !(a && b);
    case NOR:
      return !(a || b);
    case XOR:
      return a != b;
    default:
      return a == b;
  }
}

static inline int* new_ints(int count) { return (int*)calloc((size_t)count + 1, sizeof(int)); }

static inline FILE* open_or_exit(const char* path, const char* mode) {
  FILE* file = fopen(path, mode);
  if (!file) {
    perror(path);
    exit(1);
  }
  return file;
}

// Several times as fast as fscanf, which the tests would mostly be waiting for.
static inline int read_int(FILE* file) {
  int sign = 1;
  int value = 0;
  for (int c = getc(file); c != ',' && c != '\n'; c = getc(file)) {
    if (c == EOF) exit(1);
    if (c == '-') sign = -1;
    if (c != '-') value = 10 * value + c - '0';
  }
  return sign * value;
}

static inline int* read_list(const char* path, int* count) {
  FILE* file = open_or_exit(path, "r");
  *count = read_int(file);
  int* list = new_ints(*count);
  for (int i = 0; i < *count; i++) list[i] = read_int(file);
  fclose(file);
  return list;
}

static inline struct Lab read_lab(char* const* paths) {
  const int fixedNames = has("fixed-input-names");
  struct Lab lab;
  int numPtrs = 0;
  lab.nodePtrs = read_list(fixedNames ? "input1.raw" : paths[0], &numPtrs);
  lab.neighbors = read_list(fixedNames ? "input2.raw" : paths[1], &lab.numEdges);
  lab.curr = read_list(fixedNames ? "input4.raw" : paths[3], &lab.numCurr);
  FILE* file = open_or_exit(fixedNames ? "input3.raw" : paths[2], "r");
  lab.numNodes = read_int(file);
  lab.visited = new_ints(lab.numNodes);
  lab.gate = new_ints(lab.numNodes);
  lab.input = new_ints(lab.numNodes);
  lab.output = new_ints(lab.numNodes);
  for (int i = 0; i < lab.numNodes; i++) {
    lab.visited[i] = read_int(file);
    lab.gate[i] = read_int(file);
    lab.input[i] = read_int(file);
    lab.output[i] = read_int(file);
  }
  fclose(file);
  return lab;
}

static inline void write_list(const char* path, const int* list, int count, int withCount) {
  FILE* file = open_or_exit(path, "w");
  if (withCount) fprintf(file, "%d\n", count);
  const int end = count - has("last-row-missing");
  for (int i = has("rows-from-one"); i < end; i++) fprintf(file, "%d\n", list[i]);
  fclose(file);
}

static inline void write_lab(char* const* paths, const struct Lab* lab, const int* next,
                             int numNext) {
  const int fixedNames = has("fixed-output-names");
  const int swapped = has("swapped");
  write_list(fixedNames ? "nodeOutput.raw" : paths[4 + swapped], lab->output, lab->numNodes,
             !has("no-output-count"));
  write_list(fixedNames ? "nextLevelNodes.raw" : paths[5 - swapped], next, numNext,
             !has("no-level-count"));
}

static inline void require_arguments(int argc, int wanted) {
  if (argc == wanted + 1) return;
  printf("Usage: %d arguments\n", wanted);
  exit(1);
}
