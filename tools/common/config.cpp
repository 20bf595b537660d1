#include "tools/common/config.hpp"

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/core/toml.hpp"
#include "libmap/meaning/declare.hpp"

namespace cli {
namespace {

using libmap::Path;
using libmap::TomlValue;
using Names = std::vector<std::string>;

/// Keys may be written with underscores, as is usual in TOML, or with the options' dashes.
void use_dashes(TomlValue& table) {
    for (TomlValue& item : table.items) std::replace(item.key.begin(), item.key.end(), '_', '-');
}

class ConfigReader {
public:
    ConfigReader(const Path& file, const Description& tool, const Arguments& arguments,
                 SharedOptions& shared)
        : file_(file), tool_(tool), arguments_(arguments), shared_(shared) {}

    void read() {
        const libmap::Bytes bytes = libmap::read_file(file_);
        TomlValue top = libmap::parse_toml(bytes, libmap::utf8(file_));
        use_dashes(top);
        for (TomlValue& table : top.items) use_dashes(table);
        const Names for_all{"assets", "baseline", "encoding", "jobs"};
        Names known{"rules",  "world",   "autotile",  "bake-minimap", "mapconv",  "mapedit",
                    "mapgen", "mapinfo", "pathcheck", "region-lint",  "scenesim", "wallfix"};
        known.insert(known.end(), for_all.begin(), for_all.end());
        known.insert(known.end(), libmap::convention_keys().begin(),
                     libmap::convention_keys().end());
        top.allow_keys(known);
        if (auto declaration = libmap::declaration_in(file_, bytes))
            shared_.settings.load.conventions = libmap::declare(std::move(*declaration));

        // From the general to the particular, so that the particular wins.
        set_options(top, for_all);
        if (const TomlValue* table = top.find("rules")) read_rules(*table);
        if (const TomlValue* table = top.find("world")) read_world(*table);
        if (const TomlValue* table = top.find(tool_.name)) read_options(*table, own_keys());
    }

private:
    Names own_keys() const {
        Names keys;
        for (const Option& option : tool_.options) {
            if (option.configurable) keys.push_back(option.long_name().substr(2));
        }
        return keys;
    }

    const Option* option_for(const std::string& key) const {
        const auto found =
            std::find_if(tool_.options.begin(), tool_.options.end(),
                         [&](const Option& option) { return option.long_name() == "--" + key; });
        return found == tool_.options.end() ? nullptr : &*found;
    }

    void read_options(const TomlValue& table, const Names& keys) const {
        table.allow_keys(keys);
        set_options(table, keys);
    }

    void set_options(const TomlValue& table, const Names& keys) const {
        for (const std::string& key : keys) {
            const TomlValue* value = table.find(key);
            const Option* option = option_for(key);
            if (value == nullptr || option == nullptr || arguments_.has(*option)) continue;
            option->reset();
            if (value->kind == TomlValue::Kind::array && option->repeats) {
                for (const TomlValue& item : value->items) set(*option, item, text_of(item));
            } else {
                set(*option, *value, text_of(*value));
            }
        }
    }

    /// A value as it would be typed in a shell: `[3, 4]` is `3,4`.
    static std::string text_of(const TomlValue& value) {
        if (value.kind == TomlValue::Kind::table) {
            throw libmap::Error(value.place, '"' + value.key + "\" takes a value, not a table");
        }
        if (value.kind != TomlValue::Kind::array) return value.text;
        Names pieces;
        for (const TomlValue& item : value.items) pieces.push_back(text_of(item));
        return libmap::join(pieces, ",");
    }

    void set(const Option& option, const TomlValue& value, const std::string& text) const {
        try {
            const bool is_switch = option.is_value && value.kind == TomlValue::Kind::boolean;
            option.apply(option.is_path && !is_switch && !text.empty()
                             ? libmap::utf8(libmap::resolve_path(file_.parent_path(), text))
                             : text);
        } catch (const libmap::Error& error) {
            throw libmap::Error(value.place, value.key + ": " + error.what());
        }
    }

    void read_rules(const TomlValue& table) const {
        for (const TomlValue& rule : table.expect(TomlValue::Kind::table).items) {
            std::string level = libmap::to_lower(rule.expect(TomlValue::Kind::text).text);
            if (level == "off") level = "allow";
            if (level == "warning") level = "warn";
            if (level == "error") level = "deny";
            if (level != "allow" && level != "note" && level != "warn" && level != "deny") {
                throw libmap::Error(
                    rule.place, rule.key + " must be \"allow\", \"note\", \"warn\" or \"deny\"");
            }
            set(*option_for(level == "note" ? "warn" : level), rule, rule.key);
            if (level == "note")
                shared_.severities[libmap::to_lower(rule.key)] = libmap::Severity::note;
        }
    }

    void read_world(const TomlValue& table) const {
        const Names options{"start", "link"};
        Names known = options;
        for (const std::string& key : libmap::world_convention_keys()) known.push_back(key);
        table.allow_keys(known);
        set_options(table, options);
    }

    const Path& file_;
    const Description& tool_;
    const Arguments& arguments_;
    SharedOptions& shared_;
};

}  // namespace

Path ConfigFinder::nearest(const Path& input) {
    std::error_code failure;
    const Path absolute = std::filesystem::absolute(input, failure).lexically_normal();
    const bool is_folder =
        absolute.has_filename() && std::filesystem::is_directory(absolute, failure);
    return from_folder(is_folder ? absolute : absolute.parent_path());
}

Path ConfigFinder::from_folder(const Path& folder) {
    if (const auto known = by_folder_.find(folder); known != by_folder_.end()) return known->second;
    std::error_code absent;
    Path found;
    if (std::filesystem::exists(folder / "tilewright.toml", absent)) {
        found = libmap::path_from_utf8(libmap::relative_reference(folder / "tilewright.toml", ""));
    } else if (folder.has_relative_path()) {
        found = from_folder(folder.parent_path());
    }
    return by_folder_[folder] = found;
}

void apply_config(const Path& file, const Description& tool, const Arguments& arguments,
                  SharedOptions& shared) {
    ConfigReader(file, tool, arguments, shared).read();
}

}  // namespace cli
