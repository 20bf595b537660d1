#include <fmt/core.h>

#include <cmath>

#include "tools/scenesim/results.hpp"

namespace scenesim {

std::string format_table(const std::vector<std::vector<std::string>>& rows, bool last_is_text) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const auto& row : rows) {
        for (std::size_t at = 0; at < row.size(); ++at) {
            widths[at] = std::max(widths[at], row[at].size());
        }
    }
    if (last_is_text) widths.back() = 0;
    std::string text;
    for (const auto& row : rows) {
        text += fmt::format("  {:<{}}", row.front(), widths.front());
        for (std::size_t at = 1; at < row.size(); ++at) {
            text += fmt::format("  {:>{}}", row[at], widths[at]);
        }
        text += '\n';
    }
    return text;
}

double mean_of(std::uint64_t total, double over) {
    return std::round(1000 * static_cast<double>(total) / over) / 1000;
}

std::string format_amount(double amount) {
    if (amount != std::floor(amount) && amount < 10) return fmt::format("{:.2g}", amount);
    std::string digits = fmt::format("{:.0f}", amount);
    for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, 1, ',');
    return digits;
}

}  // namespace scenesim
