#include "tests/support/support.hpp"

#include <cstdlib>
#include <random>

#include "libmap/core/file.hpp"

namespace test {

using namespace libmap;

Scene sketch(std::initializer_list<std::string_view> rows) {
    Scene scene;
    scene.bounds = {0, 0, static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size())};
    scene.cells = Cells(cell_bounds(scene));
    for (const CellPos at : scene.cells.bounds()) {
        const char symbol = rows.begin()[at.y].at(at.x);
        const bool digit = symbol >= '0' && symbol <= '9';
        scene.cells.set(at, {.walk_blocked = symbol == '#' || symbol == '~',
                             .fly_blocked = symbol == '#',
                             .height = static_cast<std::int8_t>(digit ? symbol - '0' : 0)});
    }
    return scene;
}

Path source_path(std::string_view relative) {
    const char* root = std::getenv("TILEWRIGHT_SOURCE");
    return resolve_path(root != nullptr ? root : ".", relative);
}

Path data_path(std::string_view relative) {
    const char* root = std::getenv("TILEWRIGHT_DATA");
    return resolve_path(root != nullptr ? Path(root) : source_path("../shared/data"), relative);
}

doctest::skip needs_data() { return {!std::filesystem::exists(data_path("README.md"))}; }

int rounds(int full) {
    const char* sanitizers = std::getenv("TILEWRIGHT_SANITIZE");
    return sanitizers != nullptr && *sanitizers != '\0' ? std::max(1, full / 25) : full;
}

std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

std::size_t count_of(const Findings& findings, std::string_view rule) {
    return std::count_if(findings.begin(), findings.end(),
                         [&](const Finding& finding) { return finding.rule == rule; });
}

TempDir::TempDir() {
    std::random_device entropy;
    do {
        path_ =
            std::filesystem::temp_directory_path() / ("tilewright-" + std::to_string(entropy()));
    } while (!std::filesystem::create_directory(path_));
}

TempDir::~TempDir() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Path TempDir::operator/(std::string_view name) const { return path_ / path_from_utf8(name); }

Path TempDir::write(std::string_view name, std::string_view content) const {
    write_file(*this / name, content);
    return *this / name;
}

}  // namespace test
