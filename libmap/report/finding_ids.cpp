#include "libmap/report/finding_ids.hpp"

#include <fmt/core.h>

#include "libmap/core/hash.hpp"
#include "libmap/core/text.hpp"

namespace libmap {

std::string FindingIds::next(const Finding& finding, const std::string& map) {
    const std::string facts =
        fmt::format("{}\n{}\n{}\n{}\n{}", finding.rule, map, finding.object.value_or(-1),
                    finding.cell ? to_string(*finding.cell) : "", finding.message);
    const std::string id = fmt::format("f-{:010x}", hash_bytes(facts) >> 24);
    const int use = ++uses_[id];
    return use == 1 ? id : fmt::format("{}-{}", id, use);
}

std::string describe_place(const Finding& finding, const std::string& map_file) {
    std::string where = finding.place.file.empty() ? map_file : finding.place.file;
    if (finding.place.line > 0) where += fmt::format(":{}", finding.place.line);
    if (finding.object) where += fmt::format(", object {}", *finding.object);
    return where;
}

}  // namespace libmap
