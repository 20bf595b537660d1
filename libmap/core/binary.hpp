#pragma once

#include <bit>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include "libmap/core/error.hpp"

namespace libmap {

static_assert(std::endian::native == std::endian::little, "files are read as little-endian");

/// Reads little-endian values, and throws rather than run past the end.
class BinaryReader {
public:
    BinaryReader(std::string_view bytes, std::string file)
        : bytes_(bytes), file_(std::move(file)) {}

    std::size_t offset() const { return at_; }
    std::size_t remaining() const { return bytes_.size() - at_; }

    std::string_view take(std::size_t count) {
        if (count > remaining()) {
            fail("the file is cut off: " + std::to_string(count) + " more bytes are needed, and " +
                 std::to_string(remaining()) + " are left");
        }
        at_ += count;
        return bytes_.substr(at_ - count, count);
    }

    template <class T>
        requires std::is_arithmetic_v<T>
    T read() {
        T value;
        const std::string_view bytes = take(sizeof value);
        std::memcpy(&value, bytes.data(), bytes.size());
        return value;
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw Error({file_}, "at byte " + std::to_string(offset()) + ": " + cause);
    }

private:
    std::string_view bytes_;
    std::string file_;
    std::size_t at_ = 0;
};

/// Appends `value`, little-endian.
template <class T>
    requires std::is_arithmetic_v<T>
void append_binary(std::string& out, T value) {
    out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace libmap
