#include "tools/mapconv/prune.hpp"

#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "libmap/formats/unused_pictures.hpp"

namespace mapconv {

void prune_pictures(cli::Result& run, std::span<const libmap::Path> inputs) {
    using namespace libmap;
    const cli::Settings& settings = run.settings;
    std::error_code failure;
    if (inputs.size() != 1 || !std::filesystem::is_directory(inputs.front(), failure))
        throw Error("--prune takes one folder, which holds all the maps that share the pictures");
    if (!settings.output.empty() || !settings.out_dir.empty() || !settings.format.empty())
        throw Error("--prune converts nothing; run it on its own");

    const UnusedPictures unused = find_unused_pictures(inputs.front());
    cli::Json& listed = run.json()["unused_pictures"] = cli::Json::array();
    for (const Path& file : unused.untouched) {
        if (!settings.check) std::filesystem::remove(file, failure);
        if (failure) throw Error({utf8(file)}, "cannot delete it: " + failure.message());
        run.text += printable(utf8(file)) + (settings.check ? ": unused\n" : ": deleted\n");
        listed.push_back(utf8(file));
    }
    for (const Path& file : unused.painted_over)
        run.text += printable(utf8(file)) + ": unused, but kept, since it was painted over\n";
    run.failed = settings.check && !unused.untouched.empty();
}

}  // namespace mapconv
