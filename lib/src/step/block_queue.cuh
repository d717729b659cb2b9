#pragma once

#include "step/claim.cuh"

namespace bfs::cuda {

/// A queue in a block's shared memory. It turns an atomic on the global queue for every node into
/// one for every block. All threads of the block must construct it and call flush().
class BlockQueue {
 public:
  struct Counters {
    unsigned pushes;  // counts past the capacity
    unsigned global_start;
  };

  __device__ BlockQueue(Counters& counters, NodeId* slots, unsigned capacity, GlobalQueue global)
      : counters_(counters), slots_(slots), capacity_(capacity), global_(global) {
    if (threadIdx.x == 0) counters_.pushes = 0;
    __syncthreads();
  }

  __device__ void push(NodeId node) const {
    const unsigned slot = atomicAdd(&counters_.pushes, 1);
    if (slot < capacity_) {
      slots_[slot] = node;
    } else {
      global_.push(node);
    }
  }

  __device__ void flush() const {
    __syncthreads();
    const unsigned fill = min(counters_.pushes, capacity_);
    if (threadIdx.x == 0 && fill > 0) counters_.global_start = atomicAdd(global_.size, fill);
    __syncthreads();
    for (unsigned slot = threadIdx.x; slot < fill; slot += blockDim.x) {
      global_.nodes[counters_.global_start + slot] = slots_[slot];
    }
  }

 private:
  Counters& counters_;
  NodeId* slots_;
  unsigned capacity_;
  GlobalQueue global_;
};

}  // namespace bfs::cuda
