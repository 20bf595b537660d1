#include "libmap/sim/crowd/crowd.hpp"

#include <cmath>

#include "libmap/core/text.hpp"

namespace libmap::sim {
namespace {

constexpr int straight_step_ticks = 2;
constexpr int diagonal_step_ticks = 3;
constexpr int notice_ticks = 30 * ticks_per_second;
constexpr std::size_t market_cells_each = 4;

int step_ticks(const WalkGrid& grid, CellPos from, CellPos to) {
    for (const auto step : grid.steps_from(from)) {
        if (step.to == to && step.diagonal) return diagonal_step_ticks;
    }
    return straight_step_ticks;
}

}  // namespace

Crowd::Crowd(const World& world, const CrowdOptions& options, const Conditions& conditions)
    : world_(&world),
      screen_(conditions.screen),
      players_(options.players),
      cluster_(options.placement.empty() ? std::vector<int>(world.size()) : options.placement,
               conditions.loss, conditions.seed),
      activity_(world.size()),
      population_(world.size()),
      next_shout_(world.size()) {
    stages_.reserve(world.size());
    for (int map = 0; map < world.size(); ++map) {
        const std::uint64_t room = stages_.emplace_back(world, map).room();
        room_up_to_.push_back(map == 0 ? room : room + room_up_to_.back());
        activity_[map].entered.resize(world.scene(map).regions.size());
    }
    if (room_up_to_.back() == 0) {
        throw Error({utf8(world.scene(0).file)}, "every cell is blocked, so no player can enter");
    }
    const auto shoppers = options.market ? std::lround(options.market_share * options.players) : 0;
    if (options.market) open_market(*options.market, shoppers);

    for (int id = 0; id < options.players; ++id) {
        players_[id] = {static_cast<ActorId>(id), Random(hash_position(conditions.seed, id, 0)),
                        id < shoppers};
        log_in(players_[id]);
    }
    for (Activity& activity : activity_) {
        activity.events = {};
        std::fill(activity.entered.begin(), activity.entered.end(), 0);
    }
}

void Crowd::advance() {
    ++tick_;
    events_.clear();
    for (const auto& [actor, landing] : cluster_.advance()) {
        appear(players_[actor], landing, News::enter);
    }
    for (Player& player : players_) {
        if (player.next_tick > tick_ || !player.walker) continue;
        if (player.walker->moving()) {
            walk(player);
        } else {
            decide(player);
        }
    }
    if (tick_ % notice_ticks == 0) events_.push_back({News::notice});
    for (std::size_t map = 0; map < stages_.size(); ++map) {
        activity_[map].player_ticks += population_[map];
        activity_[map].most_players = std::max(activity_[map].most_players, population_[map]);
    }
}

std::optional<WorldCell> Crowd::where(ActorId actor) const {
    const Player& player = players_[actor];
    if (!player.walker) return std::nullopt;
    return WorldCell{player.map, player.walker->cell()};
}

void Crowd::open_market(WorldCell centre, std::size_t shoppers) {
    const Stage& stage = stages_[centre.map];
    const WalkGrid& grid = stage.floor().grid();
    const Place place{utf8(stage.scene().file)};
    if (!grid.bounds().contains(centre.cell)) {
        throw Error(place, "the crowd's cell " + to_string(centre.cell) +
                               " is outside the map, which runs from " + extent_of(grid.bounds()));
    }
    const auto open = nearest_open(grid, centre.cell);
    if (!open) throw Error(place, "every cell is blocked, so no crowd can gather");
    market_map_ = centre.map;
    market_ = stage.cells_around(*open, market_cells_each * shoppers);
    std::sort(market_.begin(), market_.end());
}

/// A place to appear: on `map` if one is given, else anywhere in the world.
WorldCell Crowd::pick_home(Player& player, std::optional<int> map) {
    Random& random = player.random;
    if (player.shopper) return {market_map_, market_[random.next() % market_.size()]};
    if (!map) {
        const std::uint64_t index = random.next() % room_up_to_.back();
        map = std::upper_bound(room_up_to_.begin(), room_up_to_.end(), index) - room_up_to_.begin();
    }
    return {*map, stages_[*map].random_cell(random)};
}

void Crowd::appear(Player& player, WorldCell place, News news, std::optional<CellPos> from) {
    Stage& stage = stages_[place.map];
    const CellPos cell = stage.free_cell_near(place.cell);
    player.map = place.map;
    player.walker.emplace(stage.floor(), cell);
    player.link = nullptr;
    if (!from) ++population_[place.map];
    emit(news, player);
    // Appearing in a portal fires its script but does not take it, so no loop of portals traps.
    for (const int region :
         from ? stage.regions().step(*from, cell).entered : stage.regions().at(cell)) {
        ++activity_[place.map].entered[region];
    }
    pause(player);
}

void Crowd::disappear(Player& player) {
    emit(News::leave, player);
    player.walker->leave(stages_[player.map].floor());
    player.walker.reset();
    --population_[player.map];
}

void Crowd::teleport(Player& player, CellPos cell) {
    player.walker->leave(stages_[player.map].floor());
    appear(player, {player.map, cell}, News::teleport, player.walker->cell());
}

void Crowd::log_in(Player& player) {
    const WorldCell home = pick_home(player, std::nullopt);
    cluster_.log_in(player.id, home.map);
    appear(player, home, News::enter);
}

void Crowd::take(Player& player, const Passage& passage) {
    const std::vector<CellPos> ends = world_->ends_of(passage);
    const int choice = ends.size() == 1 ? 0 : player.random.below(static_cast<int>(ends.size()));
    const WorldCell landing{passage.target->map, ends[choice]};
    if (landing.map == player.map) {
        teleport(player, landing.cell);
        return;
    }
    ++activity_[player.map].departures[landing.map];
    cluster_.depart(player.id, player.map, landing);
    disappear(player);
}

void Crowd::walk(Player& player) {
    Stage& stage = stages_[player.map];
    Walker& walker = *player.walker;
    const CellPos from = walker.cell();
    if (tick_ >= player.release_tick) walker.release();
    if (!walker.step(stage.floor())) {
        pause(player);
        return;
    }
    emit(News::walk, player);
    player.next_tick = tick_ + step_ticks(stage.floor().grid(), from, walker.cell());
    if (!walker.moving()) pause(player);

    const Passage* way =
        player.link && player.link->departure == walker.cell() ? player.link : nullptr;
    for (const int region : stage.regions().step(from, walker.cell()).entered) {
        ++activity_[player.map].entered[region];
        if (way || stage.scene().regions[region].kind != RegionKind::portal) continue;
        const Passage& passage = world_->passage_of(player.map, region);
        if (leads_somewhere(passage)) way = &passage;
    }
    if (way && !player.shopper) take(player, *way);
}

void Crowd::emit(News news, const Player& player) {
    const Position position = stages_[player.map].position_of(player.walker->cell());
    events_.push_back({news, player.id, player.map, position});
    ++activity_[player.map].events[news];
}

}  // namespace libmap::sim
