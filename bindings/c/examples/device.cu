// Tilts 64M boards on a GPU, each in a direction of its own. It checks every answer against the
// library, and times the kernel beside a device copy. docs/c.md says how to build it.
#include <tilt2048_inline.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

constexpr size_t COUNT = size_t{64} << 20;
constexpr unsigned THREADS = 256;

__global__ void tilt_each(const uint32_t* __restrict__ rows, const uint64_t* __restrict__ boards,
                          const uint8_t* __restrict__ dirs, uint64_t* __restrict__ out) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < COUNT) out[i] = tilt2048_table_tilt_capped(rows, boards[i], dirs[i]);
}

// The same answers by way of all four tilts, as a search node would get them. Every query takes
// part, and spoils the answer if it disagrees with the others.
__global__ void pick_of_all(const uint32_t* rows, const uint64_t* boards, const uint8_t* dirs,
                            uint64_t* out) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i >= COUNT) return;
    uint64_t all[4];
    tilt2048_table_tilt_all_capped(rows, boards[i], all);
    const uint64_t board = boards[i];
    uint64_t images[8];
    tilt2048_inline_images(board, images);
    const unsigned legal = tilt2048_inline_legal_moves_capped(board), cell = tilt2048_inline_pick_empty(board, 0);
    const bool agree = tilt2048_inline_canonical(images[dirs[i]]) == tilt2048_inline_canonical(tilt2048_inline_transposed(board)) &&
                       (all[tilt2048_inline_pick_direction(legal, 40000)] != board) == (legal != 0) &&
                       ((tilt2048_inline_empty_mask(board) | 1u << 16) << (31 - cell)) == 1u << 31;
    out[i] = agree ? all[dirs[i]] : 0;
}

static void check(cudaError_t error) {
    if (error == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
    std::exit(2);
}

template <typename T>
static T* on_device(const T* items, size_t count) {
    T* copy = nullptr;
    check(cudaMalloc(&copy, count * sizeof(T)));
    check(cudaMemcpy(copy, items, count * sizeof(T), cudaMemcpyHostToDevice));
    return copy;
}

// The best of 20 runs, in picoseconds per board.
template <typename Launch>
static float best_time(Launch launch) {
    cudaEvent_t start, end;
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&end));
    float best = 1e9f, milliseconds = 0;
    for (int run = 0; run < 20; run++) {
        check(cudaEventRecord(start));
        launch();
        check(cudaGetLastError());
        check(cudaEventRecord(end));
        check(cudaEventSynchronize(end));
        check(cudaEventElapsedTime(&milliseconds, start, end));
        best = std::min(best, milliseconds);
    }
    return best * 1e9f / COUNT;
}

int main() {
    const uint32_t* rows = on_device(tilt2048_row_table, 65536);

    // Tiles up to 128 give about as many distinct rows as games do.
    std::mt19937_64 random(2048);
    std::vector<uint64_t> boards(COUNT), expected(COUNT), found(COUNT);
    std::vector<uint8_t> dirs(COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        boards[i] = random() & 0x7777777777777777u;
        dirs[i] = static_cast<uint8_t>(random() % 4);
    }
    if (tilt2048_batch_tilt_each_capped(boards.data(), COUNT, dirs.data(), expected.data())) return 1;

    const uint64_t* in = on_device(boards.data(), COUNT);
    const uint8_t* each = on_device(dirs.data(), COUNT);
    uint64_t* out = on_device(boards.data(), COUNT);
    const size_t bytes = COUNT * sizeof(uint64_t);
    for (auto kernel : {tilt_each, pick_of_all}) {
        const float copy = best_time([&] { check(cudaMemcpyAsync(out, in, bytes, cudaMemcpyDeviceToDevice)); });
        const float tilt = best_time([&] { kernel<<<COUNT / THREADS, THREADS>>>(rows, in, each, out); });
        check(cudaMemcpy(found.data(), out, bytes, cudaMemcpyDeviceToHost));
        if (found != expected) {
            std::fprintf(stderr, "the GPU and the library disagree\n");
            return 1;
        }
        std::printf("%s: %.1f ps a board, %.2fx the time of a copy\n",
                    kernel == tilt_each ? "one tilt" : "all four and the queries", tilt, tilt / copy);
    }
}
