#pragma once

#include <zlib.h>

#include <initializer_list>
#include <string>
#include <vector>

#include "tests/unit/formats/server/files.hpp"

// The servers' files, built from their description.
namespace test {

/// A map as rows of digits, which are its cells' types. The first row is y = 0.
using TypeRows = std::vector<std::string>;

inline std::string types_in(const TypeRows& rows) {
    std::string types;
    for (const std::string& row : rows) {
        for (const char digit : row) types += static_cast<char>(digit - '0');
    }
    return types;
}

/// At a level that libmap does not use, so that needless packing shows.
inline std::string zipped(const std::string& bytes) {
    uLongf length = compressBound(bytes.size());
    std::string packed(length, '\0');
    compress2(reinterpret_cast<Bytef*>(packed.data()), &length,
              reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), Z_BEST_SPEED);
    return packed.substr(0, length);
}

inline std::string gat_of(const TypeRows& rows) {
    std::string file = "GRAT\x01\x02" + binary(static_cast<std::int32_t>(rows[0].size()),
                                               static_cast<std::int32_t>(rows.size()));
    for (const char type : types_in(rows))
        file += binary(1.5F, 2.5F, -3.F, 4.F, static_cast<std::uint32_t>(type));
    return file;
}

inline std::string cache_of(std::initializer_list<std::pair<std::string, TypeRows>> maps) {
    std::string entries;
    for (auto [name, rows] : maps) {
        const std::string packed = zipped(types_in(rows));
        name.resize(12);
        entries += name;
        entries += binary(static_cast<std::int16_t>(rows[0].size()),
                          static_cast<std::int16_t>(rows.size()),
                          static_cast<std::int32_t>(packed.size()));
        entries += packed;
    }
    return binary(static_cast<std::uint32_t>(entries.size() + 8),
                  static_cast<std::uint16_t>(maps.size()), std::uint16_t{0xBEEF}) +
           entries;
}

}  // namespace test
