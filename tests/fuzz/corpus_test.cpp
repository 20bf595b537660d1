#include <set>

#include "tests/fuzz/targets.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

TEST_CASE("each parser takes its seeds, and outlives the inputs that once broke it") {
    const Path corpus = test::source_path("tests/fuzz/corpus");
    fuzz::Workspace workspace;
    for (const fuzz::Target& target : fuzz::all_targets()) {
        using Listing = std::filesystem::directory_iterator;
        const std::set<Path> files(Listing(corpus / target.name), Listing());
        CHECK_FALSE(files.empty());
        for (const Path& file : files) {
            INFO(utf8(file));
            bool taken = false;
            CHECK_NOTHROW(taken = fuzz::try_input(target, read_file(file).view(), workspace));
            if (!utf8(file.filename()).starts_with("found-")) CHECK(taken);
        }
    }
}
