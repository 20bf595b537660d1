#include "tools/common/all_rules.hpp"

#include <vector>

#include "libmap/automap/rules.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/layouts/rules.hpp"
#include "libmap/lint/rules.hpp"
#include "libmap/nav/rules.hpp"
#include "libmap/render/rules.hpp"
#include "libmap/sim/rules.hpp"
#include "libmap/tiling/rules.hpp"

namespace cli {

std::span<const libmap::Rule* const> all_rules() {
    static const auto rules = [] {
        std::vector<const libmap::Rule*> all;
        const auto add = [&](const auto& family) {
            all.insert(all.end(), family.begin(), family.end());
        };
        add(libmap::rules::of_formats);
        add(libmap::rules::of_tiling);
        add(libmap::rules::of_automap);
        add(libmap::rules::of_layouts);
        add(libmap::rules::of_nav);
        add(libmap::rules::of_lint);
        add(libmap::rules::of_sim);
        add(libmap::rules::of_render);
        return all;
    }();
    return rules;
}

const libmap::Rule& rule_named(std::string_view name) {
    std::vector<std::string> names;
    for (const libmap::Rule* rule : all_rules()) {
        if (libmap::equal_ignoring_case(rule->name, name)) return *rule;
        names.emplace_back(rule->name);
    }
    const std::string hint = libmap::did_you_mean(name, names);
    throw libmap::Error("unknown rule \"" + std::string(name) + '"' +
                        (hint.empty() ? "; `--explain all` lists the rules" : hint));
}

}  // namespace cli
