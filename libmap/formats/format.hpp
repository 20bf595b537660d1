#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libmap/core/cache.hpp"
#include "libmap/core/file.hpp"
#include "libmap/formats/io.hpp"

namespace libmap {

struct AutoLayer;
struct Format;

/// May change a layer's tiles, and returns whether it did.
using AutoLayerPass = std::function<bool(AutoLayer& layer)>;

/// One map among those that a file, a folder or a world stands for.
struct MapEntry {
    Path file;      ///< The one that is read for it.
    Path relative;  ///< Of `file`, from the folder or world that was named; else its own name.
    Path world;     ///< The same for all the maps that are laid out together…
    std::optional<PixelPos> position;  ///< …and where this one's top left lies among them.
    std::string name;                  ///< Within `file`. Empty if the map has that to itself.
    const Format* format = nullptr;    ///< Of `file`, if the map has a name in it.
};

/// A file that is being read.
struct Input {
    Path path;    ///< "-" for standard input; references in it are then to the working directory.
    Bytes bytes;  ///< Never empty.
    const LoadOptions& options;  ///< Its cache is never null.
    Journal& journal;
    std::string_view map;  ///< Which of the file's maps is wanted, if the format lists any.

    /// The file's name for messages.
    std::string name() const;

    /// What `make()` gives, made only once for the listing and all the maps of this file, on any
    /// thread. It may point into `bytes`. It must not depend on the options: they are not all known
    /// when a file is listed.
    template <class T, class Make>
    std::shared_ptr<const T> parsed(const Make& make) const {
        // The cache keeps the bytes alive, so their address stands for this content alone.
        const auto address = reinterpret_cast<std::uintptr_t>(bytes.view().data());
        const auto kept = options.cache->get<std::pair<Bytes, T>>(
            std::to_string(address) + name(), [&] { return std::pair<Bytes, T>(bytes, make()); });
        return {kept, &kept->second};
    }
};

/// A file that is being written.
struct Output {
    Path path;  ///< "-" for standard output; references in it are then to the working directory.
    const LoadOptions& reading;  ///< How the file will be read again. Its cache is never null.
    Journal& journal;
};

/// How sure a format is that a file is its own.
enum class Match : std::uint8_t {
    no,
    by_name,     ///< Only the extension fits: the reader will say what is wrong with the content.
    by_length,   ///< There is no magic, but the sizes in the header fit the file's length.
    by_content,  ///< A magic number or a root element.
};

/// What detection looks at.
struct Probe {
    static constexpr std::size_t head_length = 1 << 16;

    std::string extension;  ///< Lower case, with the dot.
    std::string_view head;  ///< The file's first `head_length` bytes.
    std::uint64_t length = 0;
};

/// What a format without art has room for, besides where one can walk.
struct Carries {
    bool cells = true;
    bool water = false;     ///< Cells that only fliers can enter.
    bool low_roof = false;  ///< Cells that only walkers can enter.
    bool heights = false;
    bool regions = false;
    bool entities = false;
    bool region_properties = false;
    bool closed_border = false;  ///< Its game stops actors at the map's edge.
    bool y_up = false;           ///< Its game numbers rows from the bottom.
};

/// One file format for maps. Each is defined in its own file and listed in `format_table.cpp`.
/// It needs `match`; any other function may be null, and the format then lacks that ability.
struct Format {
    std::string_view name;
    /// With the dot. A file that has it is taken for a map even if it is damaged. May be empty.
    std::string_view extension;
    /// Those that it has in common with other things, such as ".json": only the content tells.
    std::array<std::string_view, 2> other_extensions;
    bool found_in_folders = true;
    Match (*match)(const Probe& probe) = nullptr;

    /// The maps of a file that may have many, in its own order. A map in this file needs only a
    /// `name`, which no other has; one in a file of its own needs `file` and `relative`. What goes
    /// in the journal concerns the whole file, and is told once.
    std::vector<MapEntry> (*list)(const Input& input) = nullptr;
    /// Reads the file's map, or the one that `input.map` names, which is among those listed.
    Scene (*read)(const Input& input) = nullptr;
    /// The files that belong to this one and are no maps of their own.
    std::vector<Path> (*companions)(const Path& file) = nullptr;

    /// Writes any scene as a file of its own: that file first, then its companions.
    std::vector<FileContent> (*write)(const Scene& scene, const Output& output) = nullptr;
    /// Writes the file that these scenes were read from, then its companions, with its other maps
    /// as they were. Each scene has its `name`, and a source that has the format's name.
    std::vector<FileContent> (*write_back)(std::span<const Scene* const> scenes,
                                           const Output& output) = nullptr;

    /// Unset if the format has room for all of a scene, or its writer notes what it leaves out.
    std::optional<Carries> carries;
    /// It stores the scene's sources, and so loses nothing that they hold.
    bool keeps_sources = false;
    /// Notes what only this format's sources hold, when a scene is written in the format `other`.
    void (*note_source_losses)(const Scene& scene, std::string_view other,
                               const Output& output) = nullptr;

    /// The scene as it would be if it were saved by its own conventions and loaded by others. A
    /// format that can write any scene can do this for any, too. The cache is never null.
    Scene (*read_again)(const Scene& scene, const SharedConventions& conventions,
                        const LoadOptions& options) = nullptr;
    /// Shows `pass` each auto-layer of a scene that was read from this format, and keeps the tiles
    /// that it lays. The cells and regions follow. The cache is never null.
    void (*retile)(Scene& scene, const LoadOptions& options, const AutoLayerPass& pass) = nullptr;

    bool can_write() const { return write != nullptr || write_back != nullptr; }
    /// Whether its files hold no map themselves, and only list maps that have their own.
    bool only_lists() const { return read == nullptr; }
    /// Whether the file has the format's own `extension`.
    bool owns_extension_of(const Path& file) const;
};

std::span<const Format* const> all_formats();

/// Adds a format that libmap does not bring, before any map is read. It must outlive its use.
void add_format(const Format& format);

/// Throws, listing the names, if there is no such format.
const Format& format_named(std::string_view name);

/// The format that a file's extension stands for; null if none does.
const Format* format_for_extension(const Path& file);

/// The format with the surest match; null if none matches.
const Format* detect_format(const Probe& probe);

struct LoadedScene {
    Scene scene;
    const Format* format = nullptr;
    Bytes bytes;  ///< Of the file.
};

/// Reads `bytes` as the content of the file `path`, whose format is detected. Of a file that has
/// many maps, `map` must name one.
LoadedScene decode_scene(const Path& path, const Bytes& bytes, const LoadOptions& options,
                         Journal& journal, const MapEntry& map = {});

/// The files that make up the scene in that format, unwritten.
std::vector<FileContent> encode_scene(const Scene& scene, const Format& format, const Path& path,
                                      const LoadOptions& reading, Journal& journal);

/// The same for maps that were read from one file, which is written with all of them in it.
/// Throws, like `encode_scene`, if the format cannot write them.
std::vector<FileContent> encode_scenes(std::span<const Scene* const> scenes, const Format& format,
                                       const Path& path, const LoadOptions& reading,
                                       Journal& journal);

/// Whether the scene's format lays tiles by rules of its own.
bool has_auto_layers(const Scene& scene);

/// See `Format::retile`. It does nothing unless `has_auto_layers`.
void retile(Scene& scene, const LoadOptions& options, const AutoLayerPass& pass);

/// What the scene's file and its companions held when they were read, by their `identity_of`. The
/// sources of a stored `.scene` are not among them: those were read some other day.
std::map<Path, Bytes> files_as_read(const Scene& scene);

/// The options, with a cache of their own if they have none.
LoadOptions with_cache(LoadOptions options);

/// The file that `reference` names from within `folder`, noted in the journal. One whose name
/// differs only in letter case is taken, with a warning at `place`. Nothing if there is none.
std::optional<Path> find_asset(const Path& folder, std::string_view reference, const Place& place,
                               Journal& journal);

/// A picture that all the maps of a batch share, so that it is decoded once.
Picture shared_picture(const Path& file, std::optional<Rgba> key, const LoadOptions& options);

}  // namespace libmap
