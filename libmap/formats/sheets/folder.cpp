#include "libmap/formats/sheets/folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/image/writers.hpp"

namespace libmap::sheets {
namespace {

bool is_picture_file(const Path& file) {
    const std::string extension = extension_of(file);
    return !utf8(file.filename()).starts_with('.') &&
           (extension == ".bmp" || extension == ".png" || extension == ".tga" ||
            extension == ".jpg" || extension == ".jpeg");
}

/// Sorts DB9 before DB10, whatever the letter case and the extension.
std::string natural_key(Path file) {
    const std::string name = to_lower(utf8(file.replace_extension()));
    std::string key;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t end = std::min(name.find_first_not_of("0123456789", at), name.size());
        if (end == at) {
            key += name[at++];
        } else {
            key += fmt::format("{:0>20}", name.substr(at, end - at));
            at = end;
        }
    }
    return key + '\0' + name;
}

/// As the classic editors keep a picture: opaque, with magenta where it is more clear than not.
Image keyed_with_magenta(Image image) {
    for (Rgba& pixel : image.values()) {
        const bool is_clear = pixel.a < 128;
        pixel.a = 255;
        if (pixel == magenta) pixel.g = 1;
        if (is_clear) pixel = magenta;
    }
    return image;
}

}  // namespace

std::vector<Path> Folder::pictures_in(std::string_view sub_folder) const {
    const std::optional<Path> found = find_ignoring_case(root / path_from_utf8(sub_folder));
    if (!found) return {};
    std::vector<std::pair<std::string, Path>> named;
    std::error_code error;
    journal.files.push_back(*found);
    for (std::filesystem::recursive_directory_iterator entry(*found, error), end;
         !error && entry != end; entry.increment(error)) {
        if (is_picture_file(*entry)) named.emplace_back(natural_key(*entry), *entry);
    }
    if (error) throw Error({utf8(*found)}, "cannot list the folder: " + error.message());
    std::sort(named.begin(), named.end());
    std::vector<Path> files;
    for (std::size_t i = 0; i < named.size(); ++i) {
        if (i > 0 && named[i].first == named[i - 1].first) {
            throw Error({utf8(named[i].second)}, fmt::format("{} has the same name; keep only one",
                                                             utf8(files.back().filename())));
        }
        files.push_back(named[i].second);
    }
    return files;
}

Picture Folder::picture(const Path& file) const {
    journal.files.push_back(file);
    return shared_picture(file, key, options);
}

TomlValue Folder::toml(const Path& file) const {
    const std::optional<Path> found = find_ignoring_case(file);
    if (!found) return {};
    journal.files.push_back(*found);
    return parse_toml(read_file(*found), utf8(*found));
}

void FolderContent::add_text(const std::string& name, std::string text) {
    files.push_back({root / path_from_utf8(name), Bytes(std::move(text))});
}

void FolderContent::add_picture(const std::string& name_without_extension, const Image& image) {
    const auto pixels = image.values();
    shows_magenta |= format != PictureFormat::bmp &&
                     std::find(pixels.begin(), pixels.end(), magenta) != pixels.end();
    std::string file = format == PictureFormat::bmp
                           ? encode_picture(keyed_with_magenta(image), {format})
                           : encode_picture(image, {format});
    add_text(name_without_extension + std::string(extension_for(format)), std::move(file));
}

std::vector<int> toml_numbers(const TomlValue& list, std::size_t count) {
    constexpr int largest = 16'384;
    if (list.expect(TomlValue::Kind::array).items.size() != count) {
        throw Error(list.place, fmt::format("\"{}\" needs {} numbers", list.key, count));
    }
    std::vector<int> numbers;
    for (const TomlValue& item : list.items) {
        numbers.push_back(item.to_int());
        if (numbers.back() < -largest || numbers.back() > largest) {
            throw Error(item.place, fmt::format("\"{}\" must lie within ±{}", list.key, largest));
        }
    }
    return numbers;
}

std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        const bool escaped = c == '"' || c == '\\' || c == 0x7F || (c >= 0 && c < ' ');
        quoted += escaped ? fmt::format("\\u{:04X}", static_cast<int>(c)) : std::string(1, c);
    }
    return quoted + '"';
}

}  // namespace libmap::sheets
