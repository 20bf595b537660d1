#include "libmap/core/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/core.h>
#include <pcre2.h>

#include <algorithm>
#include <array>

#include "libmap/core/text.hpp"

namespace libmap {
namespace {

std::size_t character_length(std::string_view text, std::size_t at) {
    std::size_t end = at + 1;
    while (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) ++end;
    return end - at;
}

/// Goes back only to the last star, so the time is at most the product of the two lengths.
bool fits_glob(std::string_view glob, std::string_view text) {
    std::size_t in_glob = 0;
    std::size_t in_text = 0;
    std::optional<std::pair<std::size_t, std::size_t>> after_star;
    while (in_text < text.size()) {
        const bool more = in_glob < glob.size();
        const std::size_t escape = more && glob[in_glob] == '\\' && in_glob + 1 < glob.size();
        if (more && glob[in_glob] == '*') {
            after_star = {++in_glob, in_text};
        } else if (more && glob[in_glob] == '?') {
            ++in_glob;
            in_text += character_length(text, in_text);
        } else if (more && glob[in_glob + escape] == text[in_text]) {
            in_glob += escape + 1;
            ++in_text;
        } else if (after_star) {
            in_glob = after_star->first;
            in_text = after_star->second += character_length(text, after_star->second);
        } else {
            return false;
        }
    }
    return glob.find_first_not_of('*', in_glob) == std::string_view::npos;
}

std::string pcre_message(int code) {
    std::array<PCRE2_UCHAR, 256> message{};
    pcre2_get_error_message(code, message.data(), message.size());
    return reinterpret_cast<const char*>(message.data());
}

}  // namespace

bool matches_glob(std::string_view glob, std::string_view text) {
    if (glob.find_first_of("*?\\") == std::string_view::npos)
        return equal_ignoring_case(glob, text);
    return fits_glob(to_lower(glob), to_lower(text));
}

bool matches_any(std::span<const std::string> globs, std::string_view text) {
    return std::any_of(globs.begin(), globs.end(),
                       [&](const std::string& glob) { return matches_glob(glob, text); });
}

bool is_plain_glob(std::string_view glob) {
    return glob.find_first_of("*?\\") == std::string_view::npos;
}

std::string escape_glob(std::string_view text) {
    std::string glob;
    for (const char c : text) {
        if (c == '*' || c == '?' || c == '\\') glob += '\\';
        glob += c;
    }
    return glob;
}

struct Pattern::Compiled {
    std::string text;
    Place place;
    std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code{nullptr, pcre2_code_free};
    std::uint32_t group_count = 0;
    std::vector<std::pair<std::string, int>> names;
};

Pattern::Pattern(std::string text, Extent extent, Place place) {
    const auto compiled = std::make_shared<Compiled>(Compiled{std::move(text), std::move(place)});
    const std::uint32_t options =
        PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_DUPNAMES |
        (extent == Extent::whole_text ? PCRE2_ANCHORED | PCRE2_ENDANCHORED | PCRE2_DOTALL : 0);
    int failure = 0;
    PCRE2_SIZE offset = 0;
    compiled->code.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(compiled->text.data()),
                                       compiled->text.size(), options, &failure, &offset, nullptr));
    if (!compiled->code) {
        throw Error(compiled->place,
                    fmt::format("the pattern '{}' is no regular expression: {}, at character {}",
                                compiled->text, pcre_message(failure), offset));
    }
    std::uint32_t count = 0;
    std::uint32_t entry_size = 0;
    PCRE2_SPTR entry = nullptr;
    pcre2_pattern_info(compiled->code.get(), PCRE2_INFO_CAPTURECOUNT, &compiled->group_count);
    pcre2_pattern_info(compiled->code.get(), PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(compiled->code.get(), PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
    pcre2_pattern_info(compiled->code.get(), PCRE2_INFO_NAMETABLE, static_cast<void*>(&entry));
    // Each entry is a big-endian group number and a name.
    for (; count > 0; --count, entry += entry_size) {
        compiled->names.emplace_back(reinterpret_cast<const char*>(entry + 2),
                                     entry[0] << 8 | entry[1]);
    }
    compiled_ = compiled;
}

const std::string& Pattern::text() const { return compiled_->text; }

int Pattern::group_count() const { return static_cast<int>(compiled_->group_count); }

std::span<const std::pair<std::string, int>> Pattern::names() const { return compiled_->names; }

std::optional<Pattern::Groups> Pattern::match(std::string_view text) const {
    const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> data(
        pcre2_match_data_create(compiled_->group_count + 1, nullptr), pcre2_match_data_free);
    if (!data) throw std::bad_alloc();
    if (text.data() == nullptr) text = "";
    const int found = pcre2_match(compiled_->code.get(), reinterpret_cast<PCRE2_SPTR>(text.data()),
                                  text.size(), 0, 0, data.get(), nullptr);
    if (found == PCRE2_ERROR_NOMATCH) return std::nullopt;
    if (found < 0) {
        throw Error(compiled_->place,
                    fmt::format("the pattern '{}' cannot be tried on \"{}\": {}", compiled_->text,
                                text.substr(0, 60), pcre_message(found)));
    }
    const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(data.get());
    Groups groups(compiled_->group_count + 1);
    for (int i = 0; i < found; ++i, ends += 2) {
        if (ends[0] <= ends[1] && ends[1] <= text.size())
            groups[i] = text.substr(ends[0], ends[1] - ends[0]);
    }
    return groups;
}

}  // namespace libmap
