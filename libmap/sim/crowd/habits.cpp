#include <array>
#include <cstdlib>

#include "libmap/sim/crowd/crowd.hpp"

namespace libmap::sim {
namespace {

enum class Habit : std::uint8_t {
    click,
    hold,
    visit,
    journey,
    chat,
    attack,
    cast,
    drop,
    shout,
    teleport,
    log_out
};

struct HabitShare {
    Habit habit;
    int percent;
};

/// docs/tools/scenesim.md has this table too.
constexpr std::array<HabitShare, 11> habit_shares{{{Habit::click, 38},
                                                   {Habit::hold, 14},
                                                   {Habit::visit, 3},
                                                   {Habit::journey, 6},
                                                   {Habit::chat, 11},
                                                   {Habit::attack, 13},
                                                   {Habit::cast, 7},
                                                   {Habit::drop, 4},
                                                   {Habit::shout, 1},
                                                   {Habit::teleport, 2},
                                                   {Habit::log_out, 1}}};

/// A scene's shout channel rests this long. Otherwise shouts alone would make the cost of every
/// scheme grow with the square of the players.
constexpr int shout_rest_ticks = 2 * ticks_per_second;
constexpr int farthest_errand = 160;  ///< Cells.
constexpr int farthest_click = 32;    ///< Cells, on maps whose tiles are tiny.
constexpr int tries = 8;

Habit pick_habit(Random& random) {
    int roll = random.below(100);
    for (const auto [habit, percent] : habit_shares) {
        roll -= percent;
        if (roll < 0) return habit;
    }
    return Habit::click;
}

bool within(CellPos a, CellPos b, int cells) {
    return std::abs(a.x - b.x) <= cells && std::abs(a.y - b.y) <= cells;
}

}  // namespace

void Crowd::decide(Player& player) {
    const auto region_count = static_cast<int>(stages_[player.map].scene().regions.size());
    const bool roams = !player.shopper;
    player.link = nullptr;
    player.walker->release();
    pause(player);
    switch (pick_habit(player.random)) {
        case Habit::click:
            click_on_screen(player);
            break;
        case Habit::hold:
            if (roams) hold_button(player);
            break;
        case Habit::visit:
            if (!roams || region_count == 0 || !visit(player, player.random.below(region_count))) {
                click_on_screen(player);
            }
            break;
        case Habit::journey:
            if (!roams || !journey(player)) click_on_screen(player);
            break;
        case Habit::chat:
            emit(News::chat, player);
            break;
        case Habit::attack:
            emit(News::attack, player);
            break;
        case Habit::cast:
            emit(News::cast, player);
            break;
        case Habit::drop:
            emit(News::drop, player);
            break;
        case Habit::shout:
            shout(player);
            break;
        case Habit::teleport:
            teleport(player, pick_home(player, player.map).cell);
            break;
        case Habit::log_out:
            // Another player takes the place at once, so that their number stays as it was asked.
            cluster_.log_out(player.id, player.map);
            disappear(player);
            log_in(player);
            break;
    }
    if (player.walker && player.walker->moving()) player.next_tick = tick_ + 1;
}

void Crowd::pause(Player& player) const { player.next_tick = tick_ + player.random.between(3, 15); }

void Crowd::click_on_screen(Player& player) {
    Stage& stage = stages_[player.map];
    const Projection& projection = stage.scene().projection;
    const auto [cell, pixel] = stage.position_of(player.walker->cell());
    const auto suits = [&, from = cell](CellPos target) {
        return stage.floor().is_free(target) && within(from, target, farthest_click) &&
               (!player.shopper || std::binary_search(market_.begin(), market_.end(), target));
    };
    // Each try is nearer, for corridors and crowds.
    for (int attempt = 1; attempt <= tries; ++attempt) {
        const double x = pixel.x + (player.random.fraction() - 0.5) * screen_.width / attempt;
        const double y = pixel.y + (player.random.fraction() - 0.5) * screen_.height / attempt;
        const CellPos target = cell_at(projection, to_plane(projection, {x, y}));
        if (suits(target) && player.walker->click(stage.floor(), target)) return;
    }
    const StepList steps = stage.floor().grid().steps_from(cell);
    if (steps.size() == 0) return;
    player.walker->click(stage.floor(), steps[player.random.below(steps.size())].to);
}

void Crowd::hold_button(Player& player) {
    Random& random = player.random;
    const CellPos pointer{random.between(-5, 5), random.between(-5, 5)};
    if (player.walker->click(stages_[player.map].floor(), player.walker->cell() + pointer)) {
        player.walker->hold(pointer);
        player.release_tick = tick_ + random.between(2, 8) * ticks_per_second;
    } else {
        click_on_screen(player);
    }
}

bool Crowd::visit(Player& player, int region) {
    Stage& stage = stages_[player.map];
    const RegionCells& cells = stage.regions().cells(region);
    const CellRect box = cells.box();
    const CellPos from = player.walker->cell();
    for (int attempt = 0; attempt < tries && !box.empty(); ++attempt) {
        const CellPos target{box.x + player.random.below(box.width),
                             box.y + player.random.below(box.height)};
        if (!cells.contains(target) || !stage.floor().is_free(target)) continue;
        return within(from, target, farthest_errand) && player.walker->click(stage.floor(), target);
    }
    return false;
}

bool Crowd::journey(Player& player) {
    const auto passages = world_->passages_from(player.map);
    WalkingFloor& floor = stages_[player.map].floor();
    const CellPos from = player.walker->cell();
    for (int attempt = 0; attempt < tries && !passages.empty(); ++attempt) {
        const Passage& passage = passages[player.random.next() % passages.size()];
        if (!leads_somewhere(passage)) continue;
        if (passage.region) {
            if (visit(player, *passage.region)) return true;
        } else if (passage.departure.value_or(from) == from) {
            take(player, passage);
            return true;
        } else if (floor.is_free(*passage.departure) &&
                   within(from, *passage.departure, farthest_errand) &&
                   player.walker->click(floor, *passage.departure)) {
            player.link = &passage;
            return true;
        }
    }
    return false;
}

void Crowd::shout(Player& player) {
    if (tick_ < next_shout_[player.map]) return;
    next_shout_[player.map] = tick_ + shout_rest_ticks;
    emit(News::shout, player);
}

}  // namespace libmap::sim
