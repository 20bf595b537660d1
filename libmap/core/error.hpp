#pragma once

#include <stdexcept>
#include <string>

namespace libmap {

/// Where in its file something stands.
struct Place {
    std::string file;  ///< UTF-8, relative to the working directory; empty if there is none.
    int line = 0;      ///< From 1; 0 if unknown or in a binary file.

    friend bool operator==(const Place&, const Place&) = default;
};

/// What stops a job: unreadable input, a failed write, a request that makes no sense.
/// `what()` reads "file:line: cause". In a binary file, the cause names the byte.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& cause) : Error(Place{}, cause) {}
    Error(Place place, std::string cause);

    const Place& place() const { return place_; }
    const std::string& cause() const { return cause_; }

private:
    Place place_;
    std::string cause_;
};

}  // namespace libmap
