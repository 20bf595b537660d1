#include "libmap/formats/exclude.hpp"

#include <algorithm>
#include <vector>

#include "libmap/core/pattern.hpp"
#include "libmap/core/text.hpp"

namespace libmap {
namespace {

std::vector<std::string_view> steps_of(std::string_view path) {
    std::vector<std::string_view> steps = split(path, '/');
    std::erase_if(steps, [](std::string_view step) { return step.empty() || step == "."; });
    return steps;
}

/// Whether the glob fits the file with these steps, or a folder on the way to it.
bool covers_path(std::string_view glob, std::span<const std::string_view> path) {
    bool only_folders = glob.ends_with('/');
    std::vector<std::string_view> steps = steps_of(glob);
    if (steps.empty() || path.empty()) return false;
    if (glob.find('/') >= glob.size() - 1) steps.insert(steps.begin(), "**");
    if (steps.back() == "**") {  // All that a folder holds, but no file of the folder's name.
        steps.pop_back();
        only_folders = true;
    }
    // fits[n]: the glob's steps so far fit the first n of the path's.
    std::vector<char> fits(path.size() + 1);
    fits[0] = 1;
    for (const std::string_view step : steps) {
        if (step == "**") {
            std::fill(std::find(fits.begin(), fits.end(), 1), fits.end(), 1);
            continue;
        }
        for (std::size_t n = path.size(); n > 0; --n) {
            const std::string_view name = path[n - 1];
            const bool same = name == ".." ? step == name : matches_glob(step, name);
            fits[n] = static_cast<char>(fits[n - 1] != 0 && same);
        }
        fits[0] = 0;
    }
    if (only_folders) fits.pop_back();
    return std::find(fits.begin(), fits.end(), 1) != fits.end();
}

}  // namespace

bool is_excluded(std::span<const std::string> globs, std::string_view path) {
    const std::vector<std::string_view> steps = steps_of(path);
    bool excluded = false;
    for (const std::string_view glob : globs) {
        const bool takes_back = glob.starts_with('!');
        if (covers_path(glob.substr(takes_back ? 1 : 0), steps)) excluded = !takes_back;
    }
    return excluded;
}

}  // namespace libmap
