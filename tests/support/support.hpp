#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include "libmap/core/text.hpp"
#include "libmap/scene/scene.hpp"

namespace libmap {

template <class Space>
doctest::String toString(Point<Space> p) {  // NOLINT(readability-identifier-naming): doctest's name
    return to_string(p).c_str();
}

}  // namespace libmap

namespace test {

/// A server's map from rows of text: `.` is open, `#` blocks walkers and fliers, `~` only walkers,
/// and a digit is open at that height.
libmap::Scene sketch(std::initializer_list<std::string_view> rows);

/// A file or folder of the project, such as "tests/frozen".
libmap::Path source_path(std::string_view relative);

/// A file or folder among the real maps, which are not part of the project.
libmap::Path data_path(std::string_view relative);

/// For `TEST_CASE("…" * test::needs_data())`: skips the case where the real maps are absent.
doctest::skip needs_data();

/// How many rounds a property test should run: `full`, or a few in the much slower sanitized
/// builds.
int rounds(int full);

/// The message of the `Error` that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

/// How many of the findings are of that rule.
std::size_t count_of(const libmap::Findings& findings, std::string_view rule);

/// A fresh folder that is removed with all it holds.
class TempDir {
public:
    TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;
    ~TempDir();

    const libmap::Path& path() const { return path_; }
    libmap::Path operator/(std::string_view name) const;
    /// Writes a file into the folder, and returns its path.
    libmap::Path write(std::string_view name, std::string_view content) const;

private:
    libmap::Path path_;
};

}  // namespace test
