// Block queuing with one mistake, for `bfs grade` to find. Usage: faulty_gpu MISTAKE FILES

#include <map>
#include <string>

#include "faulty/lab_program.hpp"
#include "gpu/runtime.cuh"
#include "graph/gates.hpp"

namespace bfs::test {
namespace {

constexpr unsigned kBlocks = 35;
constexpr unsigned kBlockSize = 64;
constexpr unsigned kCapacity = 64;

enum class Mistake : std::uint8_t {
  none,
  plain_test,
  flush_capacity,
  lose_overflow,
  divergent_barrier
};

struct Step {
  EdgeCount* offsets;
  NodeId* neighbors;
  Node* nodes;
  NodeId* frontier;
  std::size_t frontier_size;
  int* visited;
  NodeId* next;
  unsigned* next_size;
  Mistake mistake;
};

__device__ bool claim(const Step& step, NodeId v) {
  if (step.nodes[v].visited) return false;
  if (step.mistake != Mistake::plain_test) return atomicExch(step.visited + v, 1) == 0;
  if (step.visited[v] != 0) return false;
  step.visited[v] = 1;
  return true;
}

__global__ void block_queuing(Step step) {
  __shared__ NodeId queue[kCapacity];
  __shared__ unsigned pushes;
  __shared__ unsigned fill;
  __shared__ unsigned start;
  if (threadIdx.x == 0) pushes = 0;
  queue[threadIdx.x] = 0;
  __syncthreads();
  for (auto i = cuda::thread_in_grid(); i < step.frontier_size; i += cuda::threads_in_grid()) {
    const NodeId parent = step.frontier[i];
    for (EdgeCount e = step.offsets[parent]; e < step.offsets[parent + 1]; ++e) {
      const NodeId v = step.neighbors[e];
      if (!claim(step, v)) continue;
      Node& node = step.nodes[v];
      node.output = evaluate(node.gate, step.nodes[parent].output == 1, node.input) ? 1 : 0;
      if (const unsigned slot = atomicAdd(&pushes, 1); slot < kCapacity) {
        queue[slot] = v;
      } else if (step.mistake != Mistake::lose_overflow) {
        step.next[atomicAdd(step.next_size, 1)] = v;
      }
    }
  }
  // The mistake: only warps that have found something wait for the others.
  if (step.mistake != Mistake::divergent_barrier || __any_sync(~0U, static_cast<int>(pushes)) != 0)
    __syncthreads();
  if (threadIdx.x == 0) {
    fill = step.mistake == Mistake::flush_capacity ? kCapacity : min(pushes, kCapacity);
    start = atomicAdd(step.next_size, fill);
  }
  __syncthreads();
  if (threadIdx.x < fill) step.next[start + threadIdx.x] = queue[threadIdx.x];
}

/// The process's end frees it.
template <class T>
T* to_device(const std::vector<T>& host) {
  T* device = nullptr;
  cuda::check(cudaMalloc(&device, host.size() * sizeof(T)), "allocating");
  cuda::check(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyDefault),
              "uploading");
  return device;
}

template <class T>
std::vector<T> to_host(const T* device, std::size_t count) {
  std::vector<T> host(count);
  cuda::check(cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDefault), "downloading");
  return host;
}

StepResult faulty_step(const std::string& mistake, const Circuit& circuit) {
  const std::map<std::string, Mistake> mistakes{{"none", Mistake::none},
                                                {"plain-test", Mistake::plain_test},
                                                {"flush-capacity", Mistake::flush_capacity},
                                                {"lose-overflow", Mistake::lose_overflow},
                                                {"divergent-barrier", Mistake::divergent_barrier}};
  const Step step{to_device(circuit.offsets),
                  to_device(circuit.neighbors),
                  to_device(circuit.nodes),
                  to_device(circuit.frontier),
                  circuit.frontier.size(),
                  to_device(std::vector<int>(circuit.nodes.size())),
                  to_device(std::vector<NodeId>(circuit.neighbors.size() + kBlocks * kCapacity)),
                  to_device(std::vector<unsigned>(1)),
                  mistakes.at(mistake)};
  block_queuing<<<kBlocks, kBlockSize>>>(step);
  cuda::check_launch();
  StepResult result;
  result.next_level = to_host(step.next, to_host(step.next_size, 1)[0]);
  for (const Node& node : to_host(step.nodes, circuit.nodes.size()))
    result.outputs.push_back(node.output);
  return result;
}

}  // namespace
}  // namespace bfs::test

int main(int argc, char** argv) {
  return bfs::test::run_lab_program(argc, argv, bfs::test::faulty_step);
}
