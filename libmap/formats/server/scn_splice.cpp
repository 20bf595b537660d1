#include <fmt/core.h>

#include <algorithm>

#include "libmap/formats/server/scn_items.hpp"

namespace libmap::server {
namespace {

using IniFields = std::vector<IniField>;

/// The keys that the writer would give each item of the file as it stands. Comparing with these,
/// not with the text, leaves every spelling of an unchanged value alone.
std::map<int, IniFields> stored_items(const IniFile& file, const ListKind& kind) {
    ListContent content = read_list(file, kind);
    Scene scene;
    scene.regions = std::move(content.regions);
    scene.entities = std::move(content.entities);
    std::set<std::string> lost;
    std::map<int, IniFields> stored;
    for (ListItem& item : list_items(scene, kind, {}, lost)) {
        stored[item.object] = std::move(item.fields);
    }
    return stored;
}

/// Changes a list file. A server reads the sections numbered below the count; those are "on".
class ListSplicer {
public:
    ListSplicer(const IniFile& file, const ListKind& kind)
        : kind_(kind), editor_(file), sections_(numbered_sections(file, kind)) {
        const int end = sections_.empty() ? 0 : sections_.rbegin()->first + 1;
        old_count_ = count_ = std::max(count_in(find_count(file, kind)).value_or(end), 0);
        for (const auto& section : sections_) {
            if (section.first < count_) on_.insert(section.first);
        }
        spare_number_ = std::max(end, count_);
    }

    void update(int number, const IniFields& before, const IniFields& after) {
        if (before == after) return;
        const IniSection& section = *sections_.lower_bound(number)->second;
        std::map<std::string, std::string_view> old;
        for (const IniField& field : before) old.emplace(to_lower(field.key), field.value);
        for (const IniField& field : after) {
            const auto stored = old.extract(to_lower(field.key));
            // A route's points may have gaps in the file, so that the keys differ from `before`.
            const bool same =
                is_routes() ? holds(section, field) : stored && stored.mapped() == field.value;
            if (!same) editor_.set(section, field);
        }
        for (const auto& gone : old) editor_.erase(section, gone.first);
    }

    void remove(int number, const IniFields& before) {
        const bool is_last = on_.upper_bound(number) == on_.end();
        if (is_routes() && !is_last) {
            // Other scenes' monsters may walk the later routes, so no number may change.
            update(number, before, {{std::string(point_count_key), "0"}});
            return;
        }
        const auto [first, last] = sections_.equal_range(number);
        for (auto it = first; it != last; ++it) editor_.erase(*it->second);
        sections_.erase(number);
        if (on_.erase(number) > 0) holes_.insert(number);
    }

    /// Returns the new item's number.
    int add(const IniFields& fields) {
        int number = on_.empty() ? 0 : *on_.rbegin() + 1;
        if (!holes_.empty()) number = holes_.extract(holes_.begin()).value();
        on_.insert(number);
        count_ = std::max(count_, number + 1);
        added_.emplace_back(number, &fields);
        return number;
    }

    Bytes finish() {
        // What was switched off stays off: it moves out of the way of the grown count.
        spare_number_ = std::max(spare_number_, count_);
        for (int number = old_count_; number < count_; ++number) {
            if (sections_.contains(number)) renumber(number, spare_number_++);
        }
        close_holes();
        if (count_ != old_count_) {
            editor_.set(kind_.count_section,
                        {std::string(kind_.count_key), std::to_string(count_)});
        }
        for (const auto& [number, fields] : added_) {
            editor_.append(fmt::format("{}{}", kind_.prefix, number), *fields);
        }
        return editor_.finish();
    }

    /// The number that a section of the file has after `finish`.
    int final_number(int number) const {
        const auto moved = moved_.find(number);
        return moved == moved_.end() ? number : moved->second;
    }

private:
    bool is_routes() const { return &kind_ == &patrol_list; }

    static bool holds(const IniSection& section, const IniField& field) {
        const IniKey* key = section.find(field.key);
        if (!key) return false;
        const auto number = parse_number(key->value);
        return key->value == field.value || (number && number == parse_number(field.value));
    }

    void renumber(int from, int to) {
        moved_[from] = to;
        const auto [first, last] = sections_.equal_range(from);
        for (auto it = first; it != last; ++it) {
            const IniSection& section = *it->second;
            editor_.rename(section,
                           fmt::format("{}{}", section.name.substr(0, kind_.prefix.size()), to));
        }
    }

    /// Moves the last sections into the numbers of removed ones, which is the smallest change.
    void close_holes() {
        for (const int hole : holes_) {
            if (!on_.empty() && *on_.rbegin() > hole) {
                renumber(on_.extract(std::prev(on_.end())).value(), hole);
                on_.insert(hole);
            }
            --count_;
        }
    }

    const ListKind& kind_;
    IniEditor editor_;
    std::multimap<int, const IniSection*> sections_;
    int old_count_ = 0;
    int count_ = 0;
    int spare_number_ = 0;
    std::set<int> on_;
    std::set<int> holes_;
    std::map<int, int> moved_;
    std::vector<std::pair<int, const IniFields*>> added_;
};

}  // namespace

SplicedList splice_list(const IniFile& file, const ListKind& kind,
                        const std::vector<ListItem>& items) {
    auto stored = stored_items(file, kind);
    ListSplicer splicer(file, kind);
    SplicedList result;
    std::vector<const ListItem*> fresh;
    for (const ListItem& item : items) {
        if (const auto before = stored.extract(item.object)) {
            splicer.update(item.object, before.mapped(), item.fields);
            result.changed = result.changed || before.mapped() != item.fields;
        } else {
            fresh.push_back(&item);
            result.changed = true;
        }
    }
    while (!stored.empty()) {  // From the last, so that routes at the end can all go.
        const auto gone = stored.extract(std::prev(stored.end()));
        splicer.remove(gone.key(), gone.mapped());
        result.changed = true;
    }
    std::map<const ListItem*, int> added;
    for (const ListItem* item : fresh) {
        added[item] = splicer.add(item->fields);
        result.new_numbers.emplace(item->object, added[item]);
    }
    result.bytes = splicer.finish();
    for (const ListItem& item : items) {
        result.numbers.push_back(added.contains(&item) ? added[&item]
                                                       : splicer.final_number(item.object));
    }
    return result;
}

}  // namespace libmap::server
