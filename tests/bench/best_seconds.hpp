#pragma once

#include <algorithm>
#include <chrono>

#include "libmap/core/error.hpp"

/// The best time of a few calls of `run`. Throws unless `is_right` holds for what each returns.
template <class Run, class Check>
double best_seconds(const Run& run, const Check& is_right) {
    double best = 1e9;
    for (int round = 0; round < 3; ++round) {
        const auto start = std::chrono::steady_clock::now();
        const auto result = run();
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        if (!is_right(result)) throw libmap::Error("the rivals give different results");
        best = std::min(best, taken.count());
    }
    return best;
}
