// Expands one layer of a search in a batch: every legal move of every board, in canonical form.
#include <tilt2048.h>

#include <iostream>
#include <stdexcept>
#include <vector>

static void check(int32_t status) {
    if (status != TILT2048_OK) throw std::runtime_error(tilt2048_status_message(status));
}

static std::vector<uint64_t> expand(const std::vector<uint64_t>& layer) {
    std::vector<uint64_t> moved(4 * layer.size());
    size_t count = 0;
    check(tilt2048_batch_successors(layer.data(), layer.size(), moved.data(), &count));
    moved.resize(count);
    check(tilt2048_batch_canonical(moved.data(), moved.size(), moved.data()));
    return moved;
}

int main() {
    const std::vector<uint64_t> layer = {0x0011, 0x0012};  // top rows 2 2 0 0 and 4 2 0 0
    std::cout << layer.size() << " boards have " << expand(layer).size() << " legal moves, on "
              << tilt2048_backend() << '\n';
}
