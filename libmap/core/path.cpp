#include "libmap/core/path.hpp"

#include <algorithm>

#include "libmap/core/text.hpp"

namespace libmap {
namespace {

bool path_exists(const Path& path) {
    std::error_code absent;
    return std::filesystem::exists(path, absent);
}

/// The entry of `folder` that is `name` but for letter case; the first by name if there are
/// several.
std::optional<Path> entry_ignoring_case(const Path& folder, const Path& name) {
    const std::string wanted = utf8(name);
    std::optional<Path> found;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, failure), end;
         !failure && entry != end; entry.increment(failure)) {
        const Path candidate = entry->path().filename();
        if (equal_ignoring_case(utf8(candidate), wanted) && (!found || candidate < *found)) {
            found = candidate;
        }
    }
    return found;
}

Path absolute_normal(const Path& path) {
    std::error_code failure;
    return std::filesystem::absolute(path.empty() ? "." : path, failure).lexically_normal();
}

}  // namespace

std::string utf8(const Path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Path path_from_utf8(std::string_view text) {
    // The system would end the name at a zero byte, and open some other file.
    if (text.find('\0') != std::string_view::npos) return path_from_utf8(printable(text));
#ifdef _WIN32
    const std::string valid = is_valid_utf8(text) ? std::string(text) : printable(text);
    return std::u8string(valid.begin(), valid.end());
#else
    return text;
#endif
}

std::string extension_of(const Path& path) { return to_lower(utf8(path.extension())); }

Path resolve_path(const Path& folder, std::string_view reference) {
    std::string text(reference);
    std::replace(text.begin(), text.end(), '\\', '/');
    const Path joined = folder / path_from_utf8(text);
    Path tidy = joined.lexically_normal();
    // Behind a symlinked folder, ".." leads elsewhere than its spelling says.
    const bool climbs = text.find("..") != std::string::npos;
    return climbs && !path_exists(tidy) && path_exists(joined) ? joined : tidy;
}

std::string relative_reference(const Path& target, const Path& folder) {
    if (target.has_filename() && target.filename() != ".." && target.parent_path() == folder)
        return utf8(target.filename());
    const Path absolute = absolute_normal(target);
    const Path spelled = absolute.lexically_relative(absolute_normal(folder));
    const Path real_folder = identity_of(folder);
    const Path real_target = identity_of(target);
    if (!spelled.empty() && identity_of(real_folder / spelled) == real_target) return utf8(spelled);
    const Path real = real_target.lexically_relative(real_folder);
    return utf8(real.empty() ? absolute : real);
}

std::optional<Path> find_ignoring_case(const Path& path) {
    if (path_exists(path)) return path;
    Path found = path.root_path();
    for (const Path& part : path.relative_path()) {
        if (path_exists(found / part)) {
            found /= part;
        } else if (const auto entry = entry_ignoring_case(found, part)) {
            found /= *entry;
        } else {
            return std::nullopt;
        }
    }
    return path_exists(found) ? std::optional(found) : std::nullopt;
}

Path identity_of(const Path& path) {
    std::error_code failure;
    const Path absolute = std::filesystem::absolute(path.empty() ? "." : path, failure);
    Path real = std::filesystem::weakly_canonical(absolute, failure);
    if (failure) real = absolute.lexically_normal();
    return real.has_filename() || !real.has_relative_path() ? real : real.parent_path();
}

}  // namespace libmap
