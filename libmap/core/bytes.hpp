#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace libmap {

/// A file's content: immutable, and cheap to copy because copies share it.
class Bytes {
public:
    Bytes() = default;
    explicit Bytes(std::string content) {
        auto owner = std::make_shared<const std::string>(std::move(content));
        view_ = *owner;
        owner_ = std::move(owner);
    }
    /// Bytes that stay valid for as long as `owner` lives.
    Bytes(std::shared_ptr<const void> owner, std::string_view view)
        : owner_(std::move(owner)), view_(view) {}

    std::string_view view() const { return view_; }
    std::size_t size() const { return view_.size(); }
    /// A part of these bytes, without a copy.
    Bytes slice(std::string_view part) const { return {owner_, part}; }

    friend bool operator==(const Bytes& a, const Bytes& b) {
        return a.size() == b.size() && (a.view_.data() == b.view_.data() || a.view_ == b.view_);
    }

private:
    std::shared_ptr<const void> owner_;
    std::string_view view_;
};

}  // namespace libmap
