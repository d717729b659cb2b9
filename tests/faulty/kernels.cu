// Four solutions in CUDA. Like many, they check no error unless FAULTS has "checks-errors".
// Usage: kernels strided|chunked|per-node|block [numBlock blockSize sharedQueueSize] FILES

#include "lab.h"

namespace {

struct Faults {
  int plainTest, plainCount, noStride, roundsDown, noGuard, rowEnd, xnorAsXor;
  int losesOverflow, flushesCapacity, noBarrier, returnsEarly, noFirstBarrier;
};

struct Step {
  Lab lab;
  int* next;
  int* numNext;
  int capacity;
  Faults faults;
};

__device__ bool visit(const Step& step, int node, int neighbor) {
  const Lab& lab = step.lab;
  if (step.faults.plainTest) {
    if (lab.visited[neighbor]) return false;
    lab.visited[neighbor] = 1;
  } else if (atomicExch(&lab.visited[neighbor], 1)) {
    return false;
  }
  int gate = lab.gate[neighbor];
  if (step.faults.xnorAsXor && gate == XNOR) gate = XOR;
  lab.output[neighbor] = gate_solver(gate, lab.output[node], lab.input[neighbor]);
  return true;
}

__device__ void expand(const Step& step, int idx) {
  int node = step.lab.curr[idx];
  for (int i = step.lab.nodePtrs[node]; i < step.lab.nodePtrs[node + 1] + step.faults.rowEnd; i++) {
    int neighbor = step.lab.neighbors[i];
    if (!visit(step, node, neighbor)) continue;
    step.next[step.faults.plainCount ? (*step.numNext)++ : atomicAdd(step.numNext, 1)] = neighbor;
  }
}

__device__ int thread_id() { return (int)(blockIdx.x * blockDim.x + threadIdx.x); }
__device__ int thread_count() { return (int)(gridDim.x * blockDim.x); }

__global__ void strided(Step step) {
  for (int idx = thread_id(); idx < step.lab.numCurr; idx += thread_count()) {
    expand(step, idx);
    if (step.faults.noStride) return;
  }
}

__global__ void chunked(Step step) {
  int share =
      (step.lab.numCurr + (step.faults.roundsDown ? 0 : thread_count() - 1)) / thread_count();
  int end = min((thread_id() + 1) * share, step.lab.numCurr);
  for (int idx = thread_id() * share; idx < end; idx++) expand(step, idx);
}

__global__ void per_node(Step step) {
  if (step.faults.noGuard || thread_id() < step.lab.numCurr) expand(step, thread_id());
}

__global__ void block_queuing(Step step) {
  extern __shared__ int queue[];
  __shared__ int count;
  __shared__ int start;
  const Lab& lab = step.lab;
  const int lane = (int)threadIdx.x;
  if (lane == 0) count = 0;
  for (int i = lane; i < step.capacity; i += (int)blockDim.x) queue[i] = 0;
  if (!step.faults.noFirstBarrier) __syncthreads();
  if (step.faults.returnsEarly && thread_id() >= lab.numCurr) return;
  for (int idx = thread_id(); idx < lab.numCurr; idx += thread_count()) {
    int node = lab.curr[idx];
    for (int i = lab.nodePtrs[node]; i < lab.nodePtrs[node + 1]; i++) {
      int neighbor = lab.neighbors[i];
      if (!visit(step, node, neighbor)) continue;
      int slot = atomicAdd(&count, 1);
      if (slot < step.capacity) {
        queue[slot] = neighbor;
      } else if (!step.faults.losesOverflow) {
        step.next[atomicAdd(step.numNext, 1)] = neighbor;
      }
    }
    if (step.faults.noStride) break;
  }
  if (!step.faults.noBarrier) __syncthreads();
  __shared__ int fill;
  if (lane == 0) {
    fill = step.faults.flushesCapacity ? step.capacity : min(count, step.capacity);
    start = atomicAdd(step.numNext, fill);
  }
  __syncthreads();
  for (int i = lane; i < fill; i += (int)blockDim.x) step.next[start + i] = queue[i];
}

size_t bytes(int count) { return (size_t)count * sizeof(int); }

int* to_device(const int* host, int count) {
  int* device = nullptr;
  if (has("managed")) {
    cudaMallocManaged(&device, bytes(count + 1));
    memcpy(device, host, bytes(count));  // NOLINT(clang-analyzer-*): with no GPU it is to crash
  } else {
    cudaMalloc(&device, bytes(count + 1));
    cudaMemcpy(device, host, bytes(count), cudaMemcpyHostToDevice);
  }
  return device;
}

void launch(const char* style, int numBlock, int blockSize, const Step& step) {
  if (strcmp(style, "strided") == 0) strided<<<numBlock, blockSize>>>(step);
  if (strcmp(style, "chunked") == 0) chunked<<<numBlock, blockSize>>>(step);
  if (strcmp(style, "block") == 0)
    block_queuing<<<numBlock, blockSize, bytes(step.capacity)>>>(step);
  int enough = (step.lab.numCurr + (step.faults.roundsDown ? 0 : blockSize - 1)) / blockSize;
  if (strcmp(style, "per-node") == 0 && enough > 0) per_node<<<enough, blockSize>>>(step);
}

}  // namespace

int main(int argc, char** argv) {
  const bool hasShape = argc == 11;
  if (!hasShape) require_arguments(argc, 7);
  const int numBlock = hasShape ? atoi(argv[2]) : 25;
  const int blockSize = hasShape ? atoi(argv[3]) : 64;
  const int capacity = hasShape ? atoi(argv[4]) : 32;
  char** paths = argv + argc - 6;
  Lab lab = read_lab(paths);
  const int room = lab.numEdges + lab.numCurr + numBlock * capacity;
  int* next = new_ints(room);
  int numNext = 0;
  const Step step = {
      {lab.numNodes, lab.numEdges, lab.numCurr, to_device(lab.nodePtrs, lab.numNodes + 1),
       to_device(lab.neighbors, lab.numEdges), to_device(lab.visited, lab.numNodes),
       to_device(lab.gate, lab.numNodes), to_device(lab.input, lab.numNodes),
       to_device(lab.output, lab.numNodes), to_device(lab.curr, lab.numCurr)},
      to_device(next, room),
      to_device(&numNext, 1),
      capacity,
      {has("plain-test"), has("plain-count"), has("no-stride"), has("rounds-down"), has("no-guard"),
       has("row-end"), has("xnor-as-xor"), has("loses-overflow"), has("flushes-capacity"),
       has("no-barrier"), has("returns-early"), has("no-first-barrier")}};
  launch(argv[1], numBlock, blockSize, step);
  const cudaError_t status = cudaDeviceSynchronize();
  if (has("checks-errors") && status != cudaSuccess) {
    puts(cudaGetErrorString(status));
    exit(1);
  }
  cudaMemcpy(&numNext, step.numNext, bytes(1), cudaMemcpyDeviceToHost);
  cudaMemcpy(next, step.next, has("copies-bytes") ? (size_t)numNext : bytes(numNext),
             cudaMemcpyDeviceToHost);
  if (!has("no-copy-back"))
    cudaMemcpy(lab.output, step.lab.output, bytes(lab.numNodes), cudaMemcpyDeviceToHost);
  write_lab(paths, &lab, next, numNext);
  return 0;
}
