#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "libmap/core/file.hpp"
#include "libmap/formats/io.hpp"

namespace libmap {

/// A file that is being read.
struct Input {
    Path path;    ///< "-" for standard input; references in it are then to the working directory.
    Bytes bytes;  ///< Never empty.
    const LoadOptions& options;  ///< Its cache is never null.
    Journal& journal;

    /// The file's name for messages.
    std::string name() const;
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

/// One file format for maps. Each is defined in its own file and listed in `format_table.cpp`.
struct Format {
    std::string_view name;
    std::string_view extension;  ///< With the dot.
    Match (*match)(const Probe& probe);
    Scene (*read)(const Input& input);
    /// The map's own file first, then its companions. Notes in the journal what it cannot carry.
    std::vector<FileContent> (*write)(const Scene& scene, const Output& output);
    /// The files that belong to this one and are no maps of their own. May be null.
    std::vector<Path> (*companions)(const Path& file);
};

std::span<const Format* const> all_formats();

/// Throws, listing the names, if there is no such format.
const Format& format_named(std::string_view name);

/// The format that a file's extension stands for; null if none does.
const Format* format_for_extension(const Path& file);

/// The format with the surest match; null if none matches.
const Format* detect_format(const Probe& probe);

struct LoadedScene {
    Scene scene;
    const Format* format = nullptr;
};

/// Detects the format of `bytes` and reads them, as the content of the file `path`.
LoadedScene decode_scene(const Path& path, const Bytes& bytes, const LoadOptions& options,
                         Journal& journal);

/// The files that make up the scene in that format, unwritten.
std::vector<FileContent> encode_scene(const Scene& scene, const Format& format, const Path& path,
                                      const LoadOptions& reading, Journal& journal);

/// The file that `reference` names from within `folder`, noted in the journal. One whose name
/// differs only in letter case is taken, with a warning at `place`. Nothing if there is none.
std::optional<Path> find_asset(const Path& folder, std::string_view reference, const Place& place,
                               Journal& journal);

/// A picture that all the maps of a batch share, so that it is decoded once.
Picture shared_picture(const Path& file, std::optional<Rgba> key, const LoadOptions& options);

}  // namespace libmap
