#pragma once

#include <map>

#include "libmap/core/binary.hpp"
#include "libmap/formats/format.hpp"
#include "tests/support/support.hpp"

namespace test {

/// The values as little-endian bytes, each as wide as its type.
template <class... T>
std::string binary(T... values) {
    std::string bytes;
    (libmap::append_binary(bytes, values), ...);
    return bytes;
}

inline std::string content_of(const libmap::Path& file) {
    return std::string(libmap::read_file(file).view());
}

/// Reads bytes as if they were the content of a file of that name.
inline libmap::Scene decode(std::string_view name, std::string bytes) {
    libmap::Journal journal;
    return decode_scene(libmap::path_from_utf8(name), libmap::Bytes(std::move(bytes)), {}, journal)
        .scene;
}

/// The main file's bytes in that format.
inline std::string encode(const libmap::Scene& scene, std::string_view format) {
    libmap::Journal journal;
    const auto files =
        encode_scene(scene, libmap::format_named(format), "unwritten/out", {}, journal);
    return std::string(files.front().bytes.view());
}

/// What writing the scene in that format has to tell, a line for each finding.
inline std::string losses(const libmap::Scene& scene, std::string_view format) {
    libmap::Journal journal;
    encode_scene(scene, libmap::format_named(format), "unwritten/out", {}, journal);
    std::string text;
    for (const libmap::Finding& finding : journal.findings) {
        text.append(name_of(finding.severity)).append(": ").append(finding.message) += '\n';
    }
    return text;
}

/// The content of every file in a folder, by name.
inline std::map<std::string, std::string> files_in(const libmap::Path& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.is_regular_file())
            files[libmap::utf8(entry.path().filename())] = content_of(entry.path());
    }
    return files;
}

inline bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace test
