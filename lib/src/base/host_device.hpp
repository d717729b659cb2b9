#pragma once

// Marks a function that the CPU code and the kernels share.
#ifdef __CUDACC__
#define BFS_HOST_DEVICE __host__ __device__
#else
#define BFS_HOST_DEVICE
#endif
