#include <algorithm>

#include "gpu/bitmap.cuh"
#include "gpu/send.cuh"

namespace bfs::cuda {
namespace {

__global__ void store_words(const __grid_constant__ Parcel parcel, unsigned* device) {
  if (const auto i = thread_in_grid(); i < parcel.size) device[i] = parcel.words[i];
}

__global__ void store_bits(const __grid_constant__ Parcel parcel, unsigned* bitmap) {
  if (const auto i = thread_in_grid(); i < parcel.size) set_bit(bitmap, parcel.words[i]);
}

template <class Send>
void for_each_parcel(std::span<const unsigned> words, const Send& send) {
  Parcel parcel{};
  for (std::size_t first = 0; first < words.size(); first += parcel.size) {
    parcel.size =
        static_cast<unsigned>(std::min<std::size_t>(Parcel::kCapacity, words.size() - first));
    std::copy_n(&words[first], parcel.size, parcel.words);
    send(parcel, first);
  }
  check_launch();
}

}  // namespace

void load_send_kernels() { load_kernels(store_words, store_bits); }

void send_words(std::span<const unsigned> words, unsigned* device, cudaStream_t stream) {
  for_each_parcel(words, [&](const Parcel& parcel, std::size_t first) {
    store_words<<<blocks_for(parcel.size), kBlockSize, 0, stream>>>(parcel, device + first);
  });
}

void send_bits(std::span<const unsigned> positions, unsigned* bitmap, cudaStream_t stream) {
  for_each_parcel(positions, [&](const Parcel& parcel, std::size_t /*first*/) {
    store_bits<<<blocks_for(parcel.size), kBlockSize, 0, stream>>>(parcel, bitmap);
  });
}

}  // namespace bfs::cuda
