// Intrinsics that nvcc has and Clang's CUDA headers lack, declared for clang-tidy.

#pragma once

template <class T>
__device__ void __stcs(T* address, T value);
__device__ unsigned long __ldcs(const unsigned long* address);
