#pragma once

#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include "bfs/gpu.hpp"
#include "gpu/device_vector.cuh"
#include "support/testing.hpp"

namespace bfs::test {

/// An array in device memory, as a caller of the library has it.
template <class T>
class OnDevice {
 public:
  explicit OnDevice(std::size_t size) : vector_(context_, size) { clear(); }

  template <class Range>
    requires requires(const Range& range) { range.data(); }
  explicit OnDevice(const Range& host) : vector_(cuda::upload(context_, host)) {}

  operator gpu::Span<T>() const { return {data(), size()}; }
  operator gpu::Span<const T>() const { return {data(), size()}; }
  [[nodiscard]] T* data() const { return vector_.raw(); }
  [[nodiscard]] std::size_t size() const { return vector_.size(); }

  void clear() const {
    cuda::check(cudaMemset(data(), 0x7F, size() * sizeof(T)), "filling");
    context_.wait();
  }

  /// Waits for that stream alone.
  [[nodiscard]] std::vector<T> read(cudaStream_t stream = nullptr) const {
    return cuda::download(context_.on(stream), data(), size());
  }

 private:
  cuda::Context context_;
  cuda::DeviceVector<T> vector_;
};

template <class Range>
OnDevice(const Range&) -> OnDevice<std::ranges::range_value_t<Range>>;

/// It does not wait for the default stream, so work queued on the wrong one shows.
class OwnStream {
 public:
  OwnStream() {
    cuda::check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "creating a stream");
  }
  OwnStream(const OwnStream&) = delete;
  OwnStream& operator=(const OwnStream&) = delete;
  ~OwnStream() {
    release();
    cudaStreamSynchronize(stream_);
    cudaStreamDestroy(stream_);
  }

  operator cudaStream_t() const { return stream_; }

  /// Stops the stream until release(), or at most for so long.
  void hold(std::chrono::milliseconds longest) {
    is_held_ = true;
    deadline_ = std::chrono::steady_clock::now() + longest;
    cuda::check(cudaLaunchHostFunc(stream_, wait_for_release, this), "holding a stream");
  }

  /// Whether it was still held.
  bool release() { return is_held_.exchange(false); }

 private:
  static void wait_for_release(void* stream) {
    auto& self = *static_cast<OwnStream*>(stream);
    while (self.is_held_ && std::chrono::steady_clock::now() < self.deadline_) {
      std::this_thread::yield();
    }
    self.is_held_ = false;
  }

  cudaStream_t stream_ = nullptr;
  std::atomic<bool> is_held_ = false;
  std::chrono::steady_clock::time_point deadline_;
};

/// An array that gets its contents late, on a stream. Whoever does not wait reads rubbish.
template <class T>
class Late : public OnDevice<T> {
 public:
  template <class Range>
  explicit Late(const Range& host) : OnDevice<T>(host.size()), source_(host) {}

  void arrive(cudaStream_t stream) const {
    cuda::copy_on_stream(this->data(), source_.data(), source_.size(), stream);
  }

 private:
  OnDevice<T> source_;
};

template <class Range>
Late(const Range&) -> Late<std::ranges::range_value_t<Range>>;

template <class... Arrays>
void arrive_late(OwnStream& stream, const Arrays&... arrays) {
  stream.hold(std::chrono::milliseconds(30));
  (arrays.arrive(stream), ...);
}

}  // namespace bfs::test
