#include "libmap/core/error.hpp"

#include "libmap/core/limits.hpp"

namespace libmap {
namespace {

std::string with_place(const Place& place, const std::string& cause) {
    if (place.file.empty()) return cause;
    return place.file + (place.line > 0 ? ':' + std::to_string(place.line) : "") + ": " + cause;
}

}  // namespace

Error::Error(Place place, std::string cause)
    : std::runtime_error(with_place(place, cause)),
      place_(std::move(place)),
      cause_(std::move(cause)) {}

void Limit::check(std::int64_t count, const Place& place) const {
    if (count <= most) return;
    throw Error(place, std::to_string(count) + " is past the limit of " + std::to_string(most) +
                           ' ' + std::string(unit));
}

}  // namespace libmap
