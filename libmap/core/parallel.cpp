#include "libmap/core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "libmap/core/system.hpp"

namespace libmap {

int core_count() { return std::max(os::usable_cores(), 1); }

void parallel_for(std::size_t count, int threads,
                  const std::function<void(std::size_t index, int worker)>& work) {
    std::atomic<std::size_t> next{0};
    std::mutex mutex;
    std::exception_ptr failure;
    std::size_t failed_index = count;

    const auto run = [&](int worker) {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                work(index, worker);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(mutex);
                if (index < failed_index) {
                    failed_index = index;
                    failure = std::current_exception();
                }
            }
        }
    };

    std::vector<std::thread> others;
    others.reserve(std::max(threads, 1));
    for (int worker = 1; worker < threads && static_cast<std::size_t>(worker) < count; ++worker) {
        try {
            others.emplace_back(run, worker);
        } catch (const std::system_error&) {
            break;  // The system gives no more threads: those that run do all the work.
        }
    }
    run(0);
    for (std::thread& thread : others) thread.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace libmap
