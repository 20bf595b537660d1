#pragma once

#include <cstddef>
#include <functional>

namespace libmap {

/// How many cores this process may use; at least 1.
int core_count();

/// Calls `work(index, worker)` for each index below `count`, handing indices out in rising order.
/// `worker` is below `threads` and belongs to one thread, so it can pick scratch memory.
/// If calls throw, no more are started and the exception of the lowest index is thrown on.
void parallel_for(std::size_t count, int threads,
                  const std::function<void(std::size_t index, int worker)>& work);

}  // namespace libmap
