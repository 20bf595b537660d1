#include "libmap/nav/drop_cycles.hpp"

#include <algorithm>

namespace libmap::nav {
namespace {

/// The path-based search for strong components, with a stack of its own: a staircase of drops can
/// be as long as the map is large.
class CycleSearch {
public:
    explicit CycleSearch(const Areas& areas)
        : areas_(areas), position_(areas.count(), unseen), leaders_(areas.count(), no_area) {}

    std::vector<int> run() && {
        for (int area = 0; area < areas_.count(); ++area) {
            if (position_[area] == unseen) enter(area);
            while (!path_.empty()) advance();
        }
        return std::move(leaders_);
    }

private:
    static constexpr int unseen = -1;

    struct Visit {
        int area;
        std::span<const AreaDrop> untried;
    };

    void enter(int area) {
        position_[area] = static_cast<int>(undecided_.size());
        boundaries_.push_back(position_[area]);
        undecided_.push_back(area);
        path_.push_back({area, areas_.drops_from(area)});
    }

    void advance() {
        Visit& visit = path_.back();
        if (visit.untried.empty()) {
            if (boundaries_.back() == position_[visit.area]) close_component();
            path_.pop_back();
            return;
        }
        const int next = visit.untried.front().to;
        visit.untried = visit.untried.subspan(1);
        if (position_[next] == unseen) {
            enter(next);
        } else if (leaders_[next] == no_area) {
            while (boundaries_.back() > position_[next]) boundaries_.pop_back();
        }
    }

    void close_component() {
        const auto members = std::span(undecided_).subspan(boundaries_.back());
        const int leader = *std::min_element(members.begin(), members.end());
        for (const int member : members) leaders_[member] = leader;
        undecided_.resize(boundaries_.back());
        boundaries_.pop_back();
    }

    const Areas& areas_;
    std::vector<int> position_;  ///< In `undecided_`.
    std::vector<int> leaders_;
    std::vector<int> undecided_;
    std::vector<int> boundaries_;  ///< Where in `undecided_` each possible component starts.
    std::vector<Visit> path_;
};

}  // namespace

std::vector<int> cycle_leaders(const Areas& areas) { return CycleSearch(areas).run(); }

}  // namespace libmap::nav
