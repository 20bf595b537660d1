#include "libmap/nav/expectations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libmap/core/text.hpp"
#include "libmap/nav/barrier.hpp"
#include "libmap/nav/route_end.hpp"
#include "libmap/nav/rules.hpp"
#include "libmap/scene/map_path.hpp"

namespace libmap {
namespace {

class ExpectationChecker {
public:
    ExpectationChecker(const Scene& scene, const Movement& movement)
        : scene_(scene), movement_(movement) {}

    void check(const Expectation& expectation) {
        ++results_.checked;
        auto finding = failure_of(expectation, finder_for(expectation));
        if (!finding) return;
        finding->place = expectation.place;
        if (!scene_.file.empty())
            finding->message = fmt::format("in {}, {}", short_name(scene_), finding->message);
        results_.findings.push_back(std::move(*finding));
    }

    ExpectationResults results() && { return std::move(results_); }

private:
    const RouteFinder& finder_for(const Expectation& expectation) {
        Movement movement = movement_;
        movement.fly = expectation.fly.value_or(movement.fly);
        movement.agent_size = expectation.agent_size.value_or(movement.agent_size);
        const std::pair key(movement.fly, movement.agent_size);
        if (!finders_.contains(key)) finders_.emplace(key, WalkGrid(scene_, movement));
        return finders_.at(key);
    }

    std::optional<Finding> failure_of(const Expectation& expectation, const RouteFinder& finder) {
        const WalkGrid& grid = finder.grid();
        RouteEnd from;
        RouteEnd to;
        try {
            from = expectation.from.empty() ? map_entrance(scene_, grid, finder.areas())
                                            : find_route_end(scene_, grid, expectation.from);
            to = find_route_end(scene_, grid, expectation.to);
        } catch (const Error& error) {
            return make_finding(rules::unknown_place, Place{}, error.cause());
        }
        if (!reaches(finder.areas(), from, to)) {
            if (!expectation.reachable) return std::nullopt;
            return explain_no_route(scene_, grid, finder.areas(), from, to);
        }
        if (expectation.reachable && !expectation.within) return std::nullopt;

        Route route;
        finder.find_between(from.cells, to.cells, scratch_, route);
        if (expectation.reachable && route.length <= *expectation.within) return std::nullopt;
        const std::string fact = fmt::format("{} reaches {} {}", from.label, to.label,
                                             grid.movement().fly ? "by air" : "on foot");
        Finding finding =
            expectation.reachable
                ? make_finding(rules::route_too_long, Place{},
                               fmt::format("{} in {:.2f} steps, not within {}", fact, route.length,
                                           *expectation.within))
                : make_finding(rules::unwanted_route, Place{}, fact + ", and should not");
        finding.cell = route.cells.back();
        finding.help = "the route goes by " + list_cells(straighten(grid, route.cells));
        results_.routes.push_back(std::move(route));
        return finding;
    }

    const Scene& scene_;
    Movement movement_;
    std::map<std::pair<bool, int>, RouteFinder> finders_;  ///< By flight and size.
    RouteScratch scratch_;
    ExpectationResults results_;
};

}  // namespace

bool applies_to(const Expectation& expectation, const Path& map, std::string_view map_name) {
    if (expectation.map.empty() || equal_ignoring_case(expectation.map, map_name)) return true;
    std::string name = '/' + to_lower(expectation.map);
    std::replace(name.begin(), name.end(), '\\', '/');
    const auto fits = [&](const Path& path) {
        return ('/' + to_lower(utf8(path))).ends_with(name);
    };
    return fits(map) || fits(Path(map).replace_extension()) ||
           fits(path_from_utf8(map_path(map, map_name)));
}

ExpectationResults check_expectations(const Scene& scene, const Movement& movement,
                                      std::span<const Expectation> expectations) {
    ExpectationChecker checker(scene, movement);
    for (const Expectation& expectation : expectations) {
        if (applies_to(expectation, scene.file, scene.name)) checker.check(expectation);
    }
    return std::move(checker).results();
}

}  // namespace libmap
