#include "tests/fuzz/workspace.hpp"

#include <algorithm>
#include <fstream>
#include <random>

#include "libmap/image/codec.hpp"

namespace fuzz {

using namespace libmap;

Workspace::Workspace() {
    do {
        root_ = identity_of(std::filesystem::temp_directory_path()) /
                ("tilewright-fuzz-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(root_));
    add_picture("tiles.png", 32, 32);
    add_picture("element/base/grass.png", 8, 16);
    add_picture("element/base/sand.png", 8, 16);
    add_picture("element/transition/grass-sand.png", 24, 12);
    add_picture("element/transition/sand-grass.png", 24, 12);
    for (int piece = 0; piece < 16; ++piece) {
        add_picture("build/fence/" + std::to_string(100 + piece).substr(1) + ".png", 8, 8);
    }
    add_picture("build/houses/hut.png", 16, 16);
    add_picture("build/houses/hut_roof.png", 16, 16);
}

Workspace::~Workspace() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
}

bool Workspace::holds(const Path& path) const {
    return utf8(std::filesystem::absolute(path).lexically_normal()).starts_with(utf8(root_) + '/');
}

Bytes Workspace::unpack(const Bytes& input) {
    constexpr std::string_view marker = "\n@@ ";
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789_./";
    const std::string_view text = input.view();
    for (auto at = text.find(marker); at != std::string_view::npos;) {
        const auto start = at + marker.size();
        at = text.find(marker, start);
        const std::string_view part = text.substr(start, at - start);
        const auto name_end = part.find_first_not_of(letters);
        if (name_end == std::string_view::npos) continue;
        write(root_ / part.substr(0, name_end), part.substr(name_end + 1));
    }
    return exact_copy(text.substr(0, text.find(marker)));
}

bool Workspace::write(const Path& path, std::string_view content) {
    const Path file = std::filesystem::absolute(path).lexically_normal();
    if (!holds(file) || std::count(pictures_.begin(), pictures_.end(), file) > 0) return false;
    std::ofstream stream(file, std::ios::binary);
    if (!stream) return false;
    written_.push_back(file);
    return (stream << content).flush().good();
}

void Workspace::clear() {
    for (const Path& file : written_) std::filesystem::remove(file);
    written_.clear();
}

void Workspace::add_picture(const std::string& name, int width, int height) {
    Image image({0, 0, width, height});
    for (const PixelPos at : image.bounds()) {
        // The top left tile is transparent, which is how a collision layer says "open".
        const bool clear = at.x < 8 && at.y < 8 && width == 32;
        image[at] = {static_cast<std::uint8_t>(8 * at.x), static_cast<std::uint8_t>(8 * at.y), 90,
                     static_cast<std::uint8_t>(clear ? 0 : 255)};
    }
    write_file(pictures_.emplace_back(root_ / name), encode_png(image));
}

Bytes exact_copy(std::string_view bytes) {
    const auto copy = std::make_shared<const std::vector<char>>(bytes.begin(), bytes.end());
    return {copy, {copy->data(), copy->size()}};
}

}  // namespace fuzz
