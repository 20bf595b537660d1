#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "libmap/sim/crowd/cluster.hpp"
#include "libmap/sim/crowd/stage.hpp"

namespace libmap::sim {

struct CrowdOptions {
    int players = 100;
    std::optional<WorldCell> market;  ///< The open cell nearest to it is the middle of a crowd…
    double market_share = 1;          ///< …of this share of the players, who stay there.
    std::vector<int> placement;       ///< Each map's server; if empty, all share one.
};

/// What the players did on one map.
struct Activity {
    NewsCounts events;
    std::uint64_t player_ticks = 0;  ///< Divided by the ticks, the mean number of players.
    int most_players = 0;
    std::vector<std::uint64_t> entered;       ///< How often each region was; it fires its script.
    std::map<int, std::uint64_t> departures;  ///< Through portals and links, by the other map.
};

/// Seeded players in a world. They know nothing of schemes, so all schemes get the same events.
class Crowd {
public:
    /// Puts the players on the maps, in proportion to their room. Throws an `Error` if there is
    /// none, or if the market lies outside its map. The world must outlive the crowd.
    Crowd(const World& world, const CrowdOptions& options, const Conditions& conditions);

    /// Those of the last tick; before the first, the players' entries.
    std::span<const Event> events() const { return events_; }
    void advance();

    const Stage& stage(int map) const { return stages_[map]; }
    const Activity& activity(int map) const { return activity_[map]; }
    const Cluster& cluster() const { return cluster_; }
    /// Nothing while the player is between two maps.
    std::optional<WorldCell> where(ActorId actor) const;

private:
    struct Player {
        ActorId id = 0;
        Random random{0};
        bool shopper = false;  ///< Stays at the market.
        int map = 0;
        std::optional<Walker> walker;   ///< None while travelling.
        int next_tick = 0;              ///< When it next does something.
        int release_tick = 0;           ///< When it lets go of the mouse button.
        const Passage* link = nullptr;  ///< The one that it is walking to.
    };

    // Coming and going, in crowd.cpp.
    void open_market(WorldCell centre, std::size_t shoppers);
    WorldCell pick_home(Player& player, std::optional<int> map);
    void appear(Player& player, WorldCell place, News news, std::optional<CellPos> from = {});
    void disappear(Player& player);
    void teleport(Player& player, CellPos cell);
    void log_in(Player& player);
    bool leads_somewhere(const Passage& passage) const { return !world_->ends_of(passage).empty(); }
    /// The passage must lead somewhere.
    void take(Player& player, const Passage& passage);
    void walk(Player& player);
    void emit(News news, const Player& player);

    // What a player who stands does next, in habits.cpp.
    void decide(Player& player);
    void pause(Player& player) const;
    void click_on_screen(Player& player);
    void hold_button(Player& player);
    bool visit(Player& player, int region);
    bool journey(Player& player);
    void shout(Player& player);

    const World* world_;
    Size screen_;
    int tick_ = 0;
    std::vector<Player> players_;
    Cluster cluster_;
    std::vector<Event> events_;
    int market_map_ = 0;
    std::vector<CellPos> market_;  ///< In reading order.
    // By map:
    std::vector<Stage> stages_;
    std::vector<std::uint64_t> room_up_to_;
    std::vector<Activity> activity_;
    std::vector<int> population_;
    std::vector<int> next_shout_;
};

}  // namespace libmap::sim
