#pragma once

#include <stdexcept>

namespace bfs {

/// The base of everything the library throws, std::bad_alloc aside.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file, graph or option is not valid. For a text file the message starts "path:line: ".
class InputError : public Error {
 public:
  using Error::Error;
};

/// An output cannot be written. What was at its path before is still there.
class OutputError : public Error {
 public:
  using Error::Error;
};

/// The caller's progress function asked to stop.
class Cancelled : public Error {
 public:
  using Error::Error;
};

/// The GPU failed.
class GpuError : public Error {
 public:
  using Error::Error;
};

/// There is no usable GPU, or this build has no CUDA.
class GpuUnavailable : public GpuError {
 public:
  using GpuError::GpuError;
};

/// The job does not fit the GPU's free memory.
class GpuOutOfMemory : public GpuError {
 public:
  using GpuError::GpuError;
};

}  // namespace bfs
