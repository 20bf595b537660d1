#include "libmap/suggest/walls.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/meaning/tile_effects.hpp"
#include "libmap/suggest/hints.hpp"
#include "libmap/suggest/toml_text.hpp"

namespace libmap::suggest {
namespace {

using Kind = WallSource::Kind;

/// In the order of their entries, since a later one overrides.
enum class Role : std::uint8_t { floor, sides, water, shapes, block, edge };

struct Candidate {
    const WallSource* source = nullptr;
    WallTally tally;  ///< Without the open tiles.
    std::vector<const WallSource*> open_tiles;
    Role role = Role::block;
    std::string
        family;  ///< A word that is in the names of several layers, all of which it sums up.

    /// Fewer probes lie on it than chance would put there, by this many.
    double avoidance() const { return tally.expected - 3 * static_cast<double>(tally.hits); }

    /// A game has faults, so a few probes on a wall do not refute it.
    bool is_refuted() const {
        return tally.hits >= 2 && static_cast<double>(tally.hits) > 0.6 * tally.expected;
    }

    bool is_markers() const {
        const bool of_tiles = source->kind == Kind::layer;
        return 2 * tally.markers > tally.things || (of_tiles && 2 * tally.hidden > tally.things);
    }
};

bool is_property_source(const WallSource& source) {
    return source.kind == Kind::tile_property || source.kind == Kind::object_property;
}

bool lists_sides(const WallSource& source) {
    return is_property_source(source) && parse_sides(source.value) &&
           (hints_at(source.name, Hint::entering) || hints_at(source.name, Hint::leaving));
}

/// Whether the name, and a property's value, say that it blocks.
bool is_named_so(const WallSource& source, const std::string& spelling, Hint hint) {
    if (!is_property_source(source)) return hints_at(spelling, hint);
    const auto flag = parse_bool(source.value);
    if (hint == Hint::blocking && hints_at(spelling, Hint::walking)) return flag == false;
    if (hint == Hint::walking) return false;
    if (hints_at(spelling, hint)) return flag != false || hint == Hint::water;
    return hints_at(source.value, hint);
}

std::string selector_of(const Candidate& candidate) {
    const WallSource& source = *candidate.source;
    const std::string name = toml_string(escape_glob(candidate.tally.spelling));
    const bool of_objects = source.kind == Kind::objects || source.kind == Kind::object_property;
    std::string keys;
    if (source.kind == Kind::layer) keys = "layer = " + name;
    if (!candidate.family.empty()) keys = "layer = " + toml_string('*' + candidate.family + '*');
    if (source.kind == Kind::tile_class) keys = "class = " + name;
    if (source.kind == Kind::objects) keys = source.value + " = " + name;
    if (is_property_source(source)) {
        keys = fmt::format("where = {{ {} = {} }}", toml_key(escape_glob(candidate.tally.spelling)),
                           toml_string(escape_glob(source.value)));
    }
    std::vector<std::string> open;
    open.reserve(candidate.open_tiles.size());
    for (const WallSource* tile : candidate.open_tiles) {
        open.push_back(fmt::format("{{ tileset = {}, id = {} }}",
                                   toml_string(escape_glob(tile->value)), tile->index));
    }
    if (!open.empty()) keys += ", unless = [" + join(open, ", ") + ']';
    return fmt::format("{} = {}\n", of_objects ? "objects" : "tiles",
                       keys.empty() ? "{}" : "{ " + keys + " }");
}

std::string title_of(const Candidate& candidate) {
    const WallSource& source = *candidate.source;
    const std::string& name = candidate.tally.spelling;
    if (!candidate.family.empty())
        return fmt::format("Tiles on the layers with \"{}\" in their names", candidate.family);
    if (source.kind == Kind::layer) return fmt::format("Tiles on the layer \"{}\"", name);
    if (source.kind == Kind::tile_class) return fmt::format("Tiles of class \"{}\"", name);
    if (source.kind == Kind::shapes) return "The collision shapes of tiles";
    if (source.kind == Kind::objects)
        return fmt::format("Objects whose {} is \"{}\"", source.value, name);
    return fmt::format("{} with {} = \"{}\"",
                       source.kind == Kind::tile_property ? "Tiles" : "Objects", name,
                       source.value);
}

class WallChooser {
public:
    WallChooser(const WallTallies& tallies, std::size_t probes, std::size_t maps)
        : tallies_(tallies), probes_(probes), maps_(maps) {
        for (const auto& [source, tally] : tallies) {
            if (source.kind != Kind::layer_tile && tally.things > 0)
                candidates_.push_back(candidate_for(source, tally));
        }
        join_families();
        std::ranges::stable_sort(candidates_, std::greater(), &Candidate::avoidance);
    }

    Walls choose() {
        take_named(Hint::blocking);
        take_named(Hint::walking);
        take_if([](const Candidate& c) { return c.source->kind == Kind::shapes; });
        if (chosen_.empty()) take_named(Hint::wall);
        // Where doors stand in walls, or landings are misread, many probes lie on the true walls.
        if (chosen_.empty()) {
            take_if(
                [&](const Candidate& c) {
                    return c.is_markers() && c.tally.cells > 0 && 2 * c.tally.hits <= probes_ &&
                           is_named_so(*c.source, c.tally.spelling, Hint::blocking);
                },
                true);
        }
        drop_rare();
        const bool by_names = !chosen_.empty();
        // A hidden layer of markers that players keep off is there for that, whatever its name.
        take_if([&](const Candidate& c) {
            return c.source->kind == Kind::layer && 2 * c.tally.hidden > c.tally.things &&
                   2 * c.tally.markers > c.tally.things && c.avoidance() >= (by_names ? 8 : 1);
        });
        is_guess_ = chosen_.empty();
        if (is_guess_) take_most_avoided();
        // Water is a property of tiles; a layer of that name is art, with bridges over it.
        take_if(
            [&](const Candidate& c) {
                return !chosen_.empty() && c.role == Role::water &&
                       c.source->kind == Kind::tile_property;
            },
            true);
        std::ranges::stable_sort(chosen_, {}, &Candidate::role);
        Walls walls{sides_entries(Kind::tile_property)};
        for (const Candidate* candidate : chosen_) {
            walls.entries += entry_for(*candidate);
            if (candidate->source->kind == Kind::layer && candidate->tally.shown > 0 &&
                (!is_guess_ || candidate->open_tiles.empty()) &&
                (candidate->is_markers() ||
                 matches_glob("collision?", candidate->source->name + 's')))
                walls.drawn_markers.push_back(candidate->tally.spelling);
        }
        walls.entries += sides_entries(Kind::object_property);
        if (walls.entries.empty()) {
            walls.entries =
                '\n' + toml_comment(
                           "Nothing in the maps says what blocks, so nothing that depends on "
                           "walking can be checked. If a layer does, name it: [[cells]] with "
                           "tiles = { layer = \"NAME\" } and effect = \"block\".");
        }
        walls.entries += others();
        return walls;
    }

private:
    Candidate candidate_for(const WallSource& source, const WallTally& tally) const {
        Candidate candidate{&source, tally};
        if (source.kind == Kind::shapes ||
            (source.kind == Kind::layer && 2 * tally.with_shapes > tally.things))
            candidate.role = Role::shapes;
        if (2 * tally.lines > tally.things) candidate.role = Role::edge;
        if (source.kind == Kind::tile_property && is_named_so(source, tally.spelling, Hint::water))
            candidate.role = Role::water;
        if (source.kind != Kind::layer || candidate.role == Role::shapes) return candidate;
        // A layer that nearly every probe lies on, though it is not everywhere, marks the floor.
        const auto hits = static_cast<double>(tally.hits);
        if (hints_at(tally.spelling, Hint::walking) && tally.hits >= 3 &&
            10 * tally.hits >= 9 * probes_ && hits > tally.expected) {
            candidate.role = Role::floor;
            return candidate;
        }
        if (candidate.is_markers()) leave_out_open_tiles(candidate);
        // Nobody draws a collision layer of which no tile blocks.
        if (candidate.tally.cells == 0 && hints_at(tally.spelling, Hint::blocking))
            return {&source, tally};
        return candidate;
    }

    /// A game may block with every layer of art that has a certain word in its name.
    void join_families() {
        std::map<std::string, std::vector<std::size_t>> families;
        for (std::size_t i = 0; i < candidates_.size(); ++i) {
            const Candidate& candidate = candidates_[i];
            if (candidate.source->kind != Kind::layer || candidate.role != Role::block) continue;
            const std::string word = hinting_word(candidate.tally.spelling, Hint::blocking);
            if (!word.empty()) families[word].push_back(i);
        }
        for (const auto& [word, layers] : families) {
            if (layers.size() < 3) continue;
            Candidate whole{
                .source = candidates_[layers[0]].source, .tally = {word}, .family = word};
            for (const std::size_t i : layers) {
                const WallTally part = std::exchange(candidates_[i].tally, {});
                whole.tally.maps = std::max(whole.tally.maps, part.maps);
                whole.tally.things += part.things;
                whole.tally.cells += part.cells;
                whole.tally.hits += part.hits;
                whole.tally.expected += part.expected;
            }
            candidates_.push_back(std::move(whole));
        }
        std::erase_if(candidates_, [](const Candidate& c) { return c.tally.things == 0; });
    }

    /// Beside what blocks on nearly all maps, a name that few have is more likely some other
    /// thing's.
    void drop_rare() {
        std::size_t most = 0;
        for (const Candidate* candidate : chosen_) most = std::max(most, candidate->tally.maps);
        if (20 * most < 19 * maps_) return;
        std::erase_if(chosen_, [&](const Candidate* c) {
            return 5 * c->tally.maps < most && c->role != Role::edge && c->family.empty() &&
                   c->source->kind != Kind::tile_property;
        });
    }

    /// A marker means "open" if players stand on it, it cannot be seen, or it is called so.
    void leave_out_open_tiles(Candidate& candidate) const {
        for (auto at = tallies_.lower_bound({Kind::layer_tile, candidate.source->name});
             at != tallies_.end() && at->first.kind == Kind::layer_tile &&
             at->first.name == candidate.source->name;
             ++at) {
            const WallTally& tile = at->second;
            const TileInfo* info = tile.tile.info();
            if (!Candidate{&at->first, tile}.is_refuted() && !looks_clear(tile) &&
                (info == nullptr || !hints_at(info->type, Hint::floor)))
                continue;
            candidate.open_tiles.push_back(&at->first);
            candidate.tally.cells -= tile.cells;
            candidate.tally.hits -= std::min(tile.hits, candidate.tally.hits);
            candidate.tally.expected -= tile.expected;
        }
    }

    static bool looks_clear(const WallTally& tile) {
        try {
            return tile.with_shapes == 0 && is_invisible(tile.tile);
        } catch (const Error&) {
            return false;  // Without its picture, only the probes can tell.
        }
    }

    template <class Test>
    void take_if(const Test& test, bool even_if_refuted = false) {
        for (const Candidate& candidate : candidates_) {
            const bool stands =
                candidate.role == Role::floor || even_if_refuted ||
                (!candidate.is_refuted() && candidate.tally.cells + candidate.tally.lines > 0);
            if (stands && test(candidate) && !is_chosen(candidate) && !is_covered(candidate))
                chosen_.push_back(&candidate);
        }
    }

    void take_named(Hint hint) {
        // Classes first: a layer of objects may hold others besides.
        for (const bool layers_of_objects : {false, true}) {
            take_if([&](const Candidate& c) {
                return (c.source->kind == Kind::objects && c.source->value == "layer") ==
                           layers_of_objects &&
                       is_named_so(*c.source, c.tally.spelling, hint);
            });
        }
    }

    /// With no name to go by: the marks that players keep off best, or else such art.
    void take_most_avoided() {
        for (const bool markers : {true, false}) {
            take_if([&](const Candidate& c) {
                const bool deliberate = c.is_markers() || c.source->kind == Kind::tile_property;
                return chosen_.empty() && deliberate == markers &&
                       c.avoidance() >= (markers ? 1 : 3) &&
                       (markers || c.source->kind == Kind::layer);
            });
        }
    }

    bool is_chosen(const Candidate& candidate) const {
        return std::ranges::count(chosen_, &candidate) > 0;
    }

    /// Whether the things on a layer are mostly those of classes that are taken.
    bool is_covered(const Candidate& candidate) const {
        if (candidate.source->kind != Kind::objects || candidate.source->value != "layer")
            return false;
        std::size_t things = 0;
        for (const Candidate* other : chosen_) {
            if (other->source->kind == Kind::objects && other->source->value != "layer")
                things += other->tally.things;
        }
        return things > 0 && 10 * things >= 9 * candidate.tally.things;
    }

    std::string evidence_of(const Candidate& candidate) const {
        const WallTally& tally = candidate.tally;
        const std::string where =
            fmt::format("{}, in {}{}", title_of(candidate),
                        candidate.family.empty() ? "" : "at least ", counted(tally.maps, "map"));
        if (candidate.role == Role::edge) return where + ", are lines that run between cells.";
        if (probes_ == 0) return where + '.';
        return fmt::format("{}: {} landings and starts lie on them, where chance would put {:.0f}.",
                           where, share(tally.hits, probes_), tally.expected);
    }

    std::string entry_for(const Candidate& candidate) const {
        std::string text = evidence_of(candidate);
        if (!candidate.open_tiles.empty())
            text += " The tiles after `unless` are clear, or players stand on them.";
        if (candidate.role == Role::floor) {
            return '\n' + toml_comment(text + " So they mark where one can walk.") +
                   "[[cells]]\ntiles = {}\neffect = \"block\"\n\n[[cells]]\n" +
                   selector_of(candidate) + "effect = \"open\"\n";
        }
        if (is_guess_) {
            text +=
                " No name says what blocks, so this is a guess: check it with pathcheck --picture.";
        } else if (candidate.role != Role::edge && candidate.avoidance() < 2) {
            text += " That is thin evidence, so this rests on the name or the looks.";
        }
        constexpr std::array effects{"", "", "water", "shapes", "block", "edge"};
        return '\n' + toml_comment(text) + "[[cells]]\n" + selector_of(candidate) +
               fmt::format("effect = \"{}\"\n", effects[static_cast<std::size_t>(candidate.role)]);
    }

    std::string sides_entries(Kind kind) const {
        std::string enter;
        std::string leave;
        std::size_t things = 0;
        for (const auto& [source, tally] : tallies_) {
            if (source.kind != kind || !lists_sides(source) || source.value.empty()) continue;
            (hints_at(source.name, Hint::entering) ? enter : leave) = source.name;
            things += tally.things;
        }
        // A lone "exit = north" is the way that a door faces.
        if (enter.empty()) return "";
        const char* noun = kind == Kind::tile_property ? "tiles" : "objects";
        return '\n' +
               toml_comment(fmt::format("{} properties of {} list sides, and their names say "
                                        "what for. An empty list blocks.",
                                        grouped(things), noun)) +
               fmt::format("[[cells]]\n{} = {{}}\neffect = \"sides\"\nenter = {}\n", noun,
                           toml_string('{' + enter + '}')) +
               (leave.empty() ? "" : "leave = " + toml_string('{' + leave + '}') + '\n');
    }

    std::string others() const {
        std::string text;
        int listed = 0;
        for (const Candidate& candidate : candidates_) {
            const bool named =
                is_named_so(*candidate.source, candidate.tally.spelling, Hint::blocking);
            if (is_chosen(candidate) || is_covered(candidate) || lists_sides(*candidate.source) ||
                (!named && (candidate.avoidance() < 3 || listed++ >= 3)))
                continue;
            text += toml_comment("- " + evidence_of(candidate));
        }
        return text.empty() ? "" : "\n# Not taken for walls, though they might be:\n" + text;
    }

    const WallTallies& tallies_;
    std::size_t probes_;
    std::size_t maps_;
    std::vector<Candidate> candidates_;  ///< The most avoided first.
    std::vector<const Candidate*> chosen_;
    bool is_guess_ = false;  ///< Only where players stand speaks for what is chosen.
};

}  // namespace

Walls choose_walls(const WallTallies& tallies, std::size_t probes, std::size_t maps) {
    return WallChooser(tallies, probes, maps).choose();
}

}  // namespace libmap::suggest
