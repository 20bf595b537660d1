#pragma once

#include <map>
#include <span>

#include "libmap/formats/tiled/read/inheritance.hpp"

namespace libmap::tiled {

/// Finds properties by their exact name, as Tiled does, however many there are.
class PropertyIndex {
public:
    /// `properties` must outlive the index, and stay as they are.
    explicit PropertyIndex(const Properties& properties);

    /// The first of that name; null if there is none.
    const Property* find(std::string_view name) const;
    bool holds(const Property& property) const;

private:
    std::multimap<std::string_view, const Property*> by_name_;
};

/// Of the properties `after`, those that the file must state: all but the ones that would be
/// inherited anyway. The values decide, since an edit may leave `Property::inherited` as it was.
/// Notes in `journal` an inherited one of `before` that was removed, which no file can say.
Properties stated_properties(const Properties& before, const Properties& after, const Heir& heir,
                             const Reading& source, Journal& journal);

/// Notes the classes in a document and its tilesets that have other defaults, or none, for a file
/// in `folder` than they had for `source`.
void note_changed_classes(const Node& root, std::span<const TilesetUse> tilesets,
                          const Reading& source, const Path& folder, Journal& journal);

}  // namespace libmap::tiled
