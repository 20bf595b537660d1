#include "tools/pathcheck/scenario.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "libmap/core/parallel.hpp"
#include "libmap/core/text.hpp"
#include "libmap/nav/route_end.hpp"
#include "libmap/nav/rules.hpp"
#include "tools/pathcheck/routes.hpp"

namespace pathcheck {
namespace {

using namespace libmap;
using Lines = std::vector<const Scenario*>;

Lines lines_for(const cli::Job& job, std::span<const Scenario> scenarios, const std::string& file) {
    const bool one_map = std::all_of(scenarios.begin(), scenarios.end(), [&](const Scenario& line) {
        return line.map == scenarios[0].map;
    });
    const CellRect bounds = job.scene.cells.bounds();
    const std::string stem = libmap::short_name(job.scene);
    Lines lines;
    for (const Scenario& line : scenarios) {
        if (!one_map && !equal_ignoring_case(utf8(resolve_path({}, line.map).stem()), stem))
            continue;
        if (!bounds.contains(line.from) || !bounds.contains(line.to)) {
            throw Error({file, line.line},
                        fmt::format("the route from {} to {} is for a map of {}x{} cells, and lies "
                                    "outside {}, which has {}x{}",
                                    to_string(line.from), to_string(line.to), line.map_size.width,
                                    line.map_size.height, job.name(), bounds.width, bounds.height));
        }
        lines.push_back(&line);
    }
    if (lines.empty()) throw Error({file}, "the file has no route for " + job.name());
    return lines;
}

std::vector<std::optional<double>> find_lengths(RouteFinder& finder, const Lines& lines,
                                                int threads) {
    constexpr std::size_t batch = 32;
    finder.prepare(lines.size(), threads);
    std::vector<std::optional<double>> lengths(lines.size());
    std::vector<RouteScratch> scratch(threads);
    parallel_for(ceil_div(lines.size(), batch), threads, [&](std::size_t index, int worker) {
        for (std::size_t i = index * batch; i < std::min((index + 1) * batch, lines.size()); ++i) {
            lengths[i] = finder.length(lines[i]->from, lines[i]->to, scratch[worker]);
        }
    });
    return lengths;
}

/// How far a file's lengths may be off. The published ones have two decimals, six significant
/// digits, or eight decimals of which the last few are noise; the values tell which.
class Rounding {
public:
    explicit Rounding(const Lines& lines) {
        const auto all = [&](const auto& place_of) {
            return std::all_of(lines.begin(), lines.end(), [&](const Scenario* line) {
                const double units = line->length / place_of(line->length);
                return std::abs(units - std::round(units)) < 1e-6;
            });
        };
        while (decimal_ > 2e-4 && !all([&](double) { return decimal_; })) decimal_ /= 10;
        six_digits_ = all(sixth_digit);
    }

    double tolerance(double length) const {
        return std::max(decimal_, six_digits_ ? sixth_digit(length) : 0);
    }

private:
    static double sixth_digit(double length) {
        return std::pow(10.0, std::floor(std::log10(std::max(length, 1.0))) - 5);
    }

    double decimal_ = 0.01;  ///< The last place that counts.
    bool six_digits_ = false;
};

/// A file says with a length of 0 or less between different cells that there is no route.
bool expects_route(const Scenario& line) {
    return line.length > 0 || (line.length == 0 && line.from == line.to);
}

Finding describe_mismatch(const WalkGrid& grid, const Scenario& line, std::optional<double> length,
                          const std::string& file) {
    const std::string ends =
        fmt::format("route from {} to {}", to_string(line.from), to_string(line.to));
    if (length) {
        return make_finding(
            rules::length_mismatch, {file, line.line},
            fmt::format("the {} has length {:.5f}, not {}", ends, *length, line.length), line.from);
    }
    const CellPos end = grid.open(line.from) ? line.to : line.from;
    Finding finding = make_finding(
        rules::no_route, {file, line.line},
        fmt::format("no {}, for which the file has length {}", ends, line.length), end);
    if (!grid.open(end))
        finding.help = to_string(end) + " is blocked; " + nearest_open_help(grid, end);
    return finding;
}

}  // namespace

void check_scenarios(cli::Job& job, RouteFinder& finder, std::span<const Scenario> scenarios,
                     const std::string& file) {
    const Lines lines = lines_for(job, scenarios, file);
    const auto lengths = find_lengths(finder, lines, job.threads);
    const Rounding rounding(lines);
    std::size_t matching = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const Scenario& line = *lines[i];
        if (lengths[i] ? std::abs(*lengths[i] - line.length) <= rounding.tolerance(line.length)
                       : !expects_route(line)) {
            ++matching;
        } else {
            job.findings.push_back(describe_mismatch(finder.grid(), line, lengths[i], file));
        }
    }
    job.text += fmt::format("{}: {} of {} as in {}\n", printable(job.name()), matching,
                            counted(lines.size(), "length"), printable(file));
    if (!job.settings.json) return;
    cli::Json& routes = job.json()["routes"];
    for (std::size_t i = 0; i < lines.size(); ++i)
        routes.push_back(route_json(lines[i]->from, lines[i]->to, lengths[i]));
}

}  // namespace pathcheck
