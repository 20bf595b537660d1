#include <climits>

#include "libmap/formats/ldtk/project.hpp"

namespace libmap::ldtk {
namespace {

std::vector<int> read_tile_ids(const Value& json) {
    std::vector<int> ids;
    for (const Value& id : json.items()) ids.push_back(id.integer(0, 1 << 20));
    return ids;
}

std::vector<std::vector<int>> read_choices(const Value& rule, bool is_stamp) {
    std::vector<std::vector<int>> choices;
    if (!rule["tileIds"]) {
        for (const Value& choice : rule["tileRectsIds"].items())
            choices.push_back(read_tile_ids(choice));
        return choices;
    }
    // Before 1.5, a rule had one stamp, or single tiles to choose from.
    const std::vector<int> ids = read_tile_ids(rule["tileIds"]);
    if (is_stamp && !ids.empty()) return {ids};
    for (const int id : ids) choices.push_back({id});
    return choices;
}

AutoRule::Shift read_shift(const Value& fixed, const Value& least, const Value& most) {
    return {fixed.integer_or(0), least.integer_or(0), most.integer_or(0)};
}

AutoRule::Checker read_checker(const Value& json) {
    const std::string name = json.text_or_empty();
    if (name == "Horizontal") return AutoRule::Checker::horizontal;
    if (name == "Vertical") return AutoRule::Checker::vertical;
    if (!name.empty() && name != "None") json.fail("must be None, Horizontal or Vertical");
    return AutoRule::Checker::none;
}

AutoRule read_auto_rule(const Value& json) {
    constexpr int most_octaves = 16;
    AutoRule rule{.uid = json["uid"].integer(INT_MIN, INT_MAX),
                  .size = json["size"].integer(1, AutoRule::widest),
                  .pattern = {},
                  .outside = json["outOfBoundsValue"].uid(),
                  .flip_x = json["flipX"].flag_or(false),
                  .flip_y = json["flipY"].flag_or(false),
                  .chance = json["chance"].number_or(1),
                  .modulo_offset = {json["xOffset"].integer_or(0), json["yOffset"].integer_or(0)},
                  .checker = read_checker(json["checker"]),
                  .break_on_match = json["breakOnMatch"].flag_or(false),
                  .is_stamp = json["tileMode"].text_or_empty() == "Stamp"};
    if (rule.size % 2 == 0) json["size"].fail("must be odd");
    for (const Value& test : json["pattern"].items(std::size_t{1} * rule.size * rule.size))
        rule.pattern.push_back(test.integer(-INT_MAX, INT_MAX));
    if (json["perlinActive"].flag_or(false)) {
        rule.noise = AutoRule::Noise{json["perlinSeed"].uid().value_or(0)};
        if (json["perlinScale"]) rule.noise->scale = json["perlinScale"].number(-1000, 1000);
        if (json["perlinOctaves"])
            rule.noise->octaves = json["perlinOctaves"].integer(0, most_octaves);
    }
    if (json["xModulo"]) rule.modulo.x = json["xModulo"].integer(1);
    if (json["yModulo"]) rule.modulo.y = json["yModulo"].integer(1);
    if (json["pivotX"]) rule.pivot = {json["pivotX"].number(0, 1), json["pivotY"].number(0, 1)};
    if (json["alpha"]) rule.alpha = json["alpha"].number(0, 1);
    rule.choices = read_choices(json, rule.is_stamp);
    rule.shift_x = read_shift(json["tileXOffset"], json["tileRandomXMin"], json["tileRandomXMax"]);
    rule.shift_y = read_shift(json["tileYOffset"], json["tileRandomYMin"], json["tileRandomYMax"]);
    return rule;
}

}  // namespace

RuleGroup read_rule_group(const Value& json) {
    RuleGroup group{.uid = json["uid"].uid().value_or(-1),
                    .name = json["name"].text_or_empty(),
                    .active = json["active"].flag_or(true),
                    .is_optional = json["isOptional"].flag_or(false),
                    .needs_all_biomes = json["biomeRequirementMode"].integer_or(0) == 1};
    for (const Value& biome : json["requiredBiomeValues"].items())
        group.biomes.push_back(biome.text());
    for (const Value& item : json["rules"].items()) {
        AutoRule rule = read_auto_rule(item);
        group.rule_uids.push_back(rule.uid);
        if (item["active"].flag_or(true)) group.rules.push_back(std::move(rule));
    }
    return group;
}

}  // namespace libmap::ldtk
