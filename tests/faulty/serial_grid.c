// Block queuing on the CPU, one thread after the other, so that its faults need no GPU.
// Usage: serial_grid [numBlock blockSize sharedQueueSize] FILES

#include "lab.h"

static int numBlock = 35;
static int blockSize = 64;
static int capacity = 32;
static struct Lab lab;
static int* next;
static int numNext;
static int* blockQueue;
static int blockCount;

static void push(int neighbor) {
  if (blockCount < capacity) {
    blockQueue[blockCount++] = neighbor;
  } else if (!has("loses-overflow")) {
    next[numNext++] = neighbor;
  }
}

static void expand(int node) {
  const int stopsWhenFull = has("stops-when-full");
  for (int i = lab.nodePtrs[node]; i < lab.nodePtrs[node + 1]; i++) {
    int neighbor = lab.neighbors[i];
    if (lab.visited[neighbor] || (stopsWhenFull && blockCount == capacity)) continue;
    lab.visited[neighbor] = 1;
    int gate = lab.gate[neighbor];
    if (gate == NOR && has("nor-as-nand")) gate = NAND;
    lab.output[neighbor] = gate_solver(gate, lab.output[node], lab.input[neighbor]);
    push(neighbor);
  }
}

static void run_thread(int thread) {
  int threads = numBlock * blockSize;
  if (has("chunks")) {
    int share = (lab.numCurr + threads - 1) / threads;
    if (has("rounds-down")) share = lab.numCurr / threads;
    if (has("at-least-one") && share == 0) share = 1;
    for (int i = thread * share; i < (thread + 1) * share && i < lab.numCurr; i++)
      expand(lab.curr[i]);
    return;
  }
  int stride = has("stride-too-long") ? 2 * threads : threads;
  for (int i = thread; i < lab.numCurr; i += stride) {
    expand(lab.curr[i]);
    if (has("no-stride")) return;
  }
}

static void run_block(int block) {
  if (!has("count-not-reset")) blockCount = 0;
  memset(blockQueue, 0, (size_t)capacity * sizeof(int));
  for (int thread = 0; thread < blockSize; thread++) run_thread(block * blockSize + thread);
  int flushed = has("flushes-capacity") ? capacity : blockCount;
  if (has("flushes-one-each") && flushed > blockSize) flushed = blockSize;
  for (int times = has("flushes-twice") ? 2 : 1; times > 0; times--) {
    memcpy(next + numNext, blockQueue, (size_t)flushed * sizeof(int));
    numNext += flushed;
  }
}

int main(int argc, char** argv) {
  if (argc == 10) {
    numBlock = atoi(argv[1]);
    blockSize = atoi(argv[2]);
    capacity = atoi(argv[3]);
  } else {
    require_arguments(argc, 6);
  }
  char** paths = argv + argc - 6;
  lab = read_lab(paths);
  if (has("grid-rounds-down")) numBlock = lab.numCurr / blockSize;
  next = new_ints(lab.numEdges + 2 * numBlock * capacity);
  blockQueue = new_ints(capacity);
  for (int block = 0; block < numBlock; block++) run_block(block);
  write_lab(paths, &lab, next, numNext);
  return 0;
}
