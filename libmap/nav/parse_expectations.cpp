#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/nav/expectations.hpp"

namespace libmap {
namespace {

struct Word {
    std::string text;
    bool quoted = false;
};

/// Where a comment starts: at a `#` that begins a word, unless it is an object's number.
bool starts_comment(std::string_view rest) {
    return rest[0] == '#' && !parse_integer(rest.substr(1, rest.find_first_of(" \t") - 1));
}

/// Takes a name in quotes off the front of `rest`. Two quotes in it stand for one.
Word take_quoted(std::string_view& rest, const Place& place) {
    Word word{"", true};
    while (rest.starts_with('"')) {
        const std::size_t end = rest.find('"', 1);
        if (end == std::string_view::npos) throw Error(place, "a quote is not closed");
        word.text += rest.substr(1, end - 1);
        rest.remove_prefix(end + 1);
        if (rest.starts_with('"')) word.text += '"';
    }
    if (word.text.empty()) throw Error(place, "a name in quotes is empty");
    return word;
}

std::vector<Word> split_words(std::string_view rest, const Place& place) {
    std::vector<Word> words;
    for (rest = trim(rest); !rest.empty() && !starts_comment(rest); rest = trim(rest)) {
        if (rest[0] == '"') {
            words.push_back(take_quoted(rest, place));
        } else {
            words.push_back({std::string(rest.substr(0, rest.find_first_of(" \t")))});
            rest.remove_prefix(words.back().text.size());
        }
    }
    return words;
}

/// Reads one sentence. A name runs up to the next of the fixed phrases.
class Sentence {
public:
    Sentence(std::span<const Word> words, Expectation expectation)
        : rest_(words), result_(std::move(expectation)) {}

    Expectation read() && {
        const std::string subject = take_name("at the start");
        if (take_any(active_verbs)) {
            result_.from = subject;
            result_.to = take_name("to reach");
        } else if (take_any(passive_verbs)) {
            result_.to = subject;
        } else {
            fail(
                "expected \"A reaches B\", \"A does not reach B\", \"B is reachable\" or \"B is "
                "not reachable\"");
        }
        while (!rest_.empty()) take_clause();
        if (result_.within && !result_.reachable) fail("\"within\" needs a place that is reached");
        return std::move(result_);
    }

private:
    struct Verb {
        std::string_view phrase;
        bool reachable;
    };
    static constexpr std::array<Verb, 4> active_verbs{{{"reaches", true},
                                                       {"can reach", true},
                                                       {"does not reach", false},
                                                       {"cannot reach", false}}};
    static constexpr std::array<Verb, 3> passive_verbs{
        {{"is reachable", true}, {"is not reachable", false}, {"is unreachable", false}}};
    static constexpr std::array<std::string_view, 5> clauses{"from", "within", "on foot", "by air",
                                                             "at size"};

    [[noreturn]] void fail(const std::string& cause) const { throw Error(result_.place, cause); }

    bool sees(std::string_view phrase) const {
        const auto parts = split(phrase, ' ');
        return parts.size() <= rest_.size() &&
               std::equal(parts.begin(), parts.end(), rest_.begin(),
                          [](auto part, const Word& word) {
                              return !word.quoted && equal_ignoring_case(part, word.text);
                          });
    }

    bool take(std::string_view phrase) {
        if (!sees(phrase)) return false;
        rest_ = rest_.subspan(split(phrase, ' ').size());
        return true;
    }

    bool take_any(std::span<const Verb> verbs) {
        const auto verb =
            std::find_if(verbs.begin(), verbs.end(), [&](const Verb& v) { return take(v.phrase); });
        if (verb != verbs.end()) result_.reachable = verb->reachable;
        return verb != verbs.end();
    }

    bool sees_phrase() const {
        const auto seen = [&](const Verb& verb) { return sees(verb.phrase); };
        return std::any_of(active_verbs.begin(), active_verbs.end(), seen) ||
               std::any_of(passive_verbs.begin(), passive_verbs.end(), seen) ||
               std::any_of(clauses.begin(), clauses.end(),
                           [&](auto clause) { return sees(clause); });
    }

    std::string take_name(std::string_view where) {
        std::vector<std::string> parts;
        for (; !rest_.empty() && !sees_phrase(); rest_ = rest_.subspan(1))
            parts.push_back(rest_[0].text);
        if (parts.empty()) fail(fmt::format("expected a name or a cell {}", where));
        return join(parts, " ");
    }

    double take_number(std::string_view after) {
        const auto number = rest_.empty() ? std::nullopt : parse_number(rest_[0].text);
        if (!number || *number < 0)
            fail(fmt::format("expected a number from 0 up after \"{}\"", after));
        rest_ = rest_.subspan(1);
        return *number;
    }

    void take_clause() {
        if (result_.from.empty() && take("from")) {
            result_.from = take_name("after \"from\"");
        } else if (!result_.within && take("within")) {
            result_.within = take_number("within");
            if (!take("steps")) take("step");
        } else if (!result_.fly && take("on foot")) {
            result_.fly = false;
        } else if (!result_.fly && take("by air")) {
            result_.fly = true;
        } else if (!result_.agent_size && take("at size")) {
            const double size = take_number("at size");
            result_.agent_size =
                static_cast<int>(std::clamp<double>(size, 1, Movement::largest_agent));
            if (*result_.agent_size != size)
                fail(fmt::format("a size is a whole number from 1 to {}", Movement::largest_agent));
        } else {
            fail(
                fmt::format("\"{}\" is out of place; a line may end with \"within N steps\", \"on "
                            "foot\" or \"by air\", "
                            "and \"at size N\", and a name with such words needs quotes",
                            printable(rest_[0].text)));
        }
    }

    std::span<const Word> rest_;
    Expectation result_;
};

/// Sentences pasted from a document come with spaces that do not break.
std::string with_plain_spaces(std::string_view text) {
    constexpr std::string_view no_break = "\xC2\xA0";
    std::string plain;
    for (std::size_t at = 0; (at = text.find(no_break)) != std::string_view::npos;) {
        plain.append(text.substr(0, at)) += ' ';
        text.remove_prefix(at + no_break.size());
    }
    return plain.append(text);
}

std::string section_name(std::string_view line, const Place& place) {
    const std::size_t end = line.find(']');
    if (end == std::string_view::npos || !split_words(line.substr(end + 1), place).empty() ||
        trim(line.substr(1, end - 1)).empty()) {
        throw Error(place, "expected a map's name in brackets, alone on its line");
    }
    return std::string(trim(line.substr(1, end - 1)));
}

}  // namespace

std::vector<Expectation> parse_expectations(const Bytes& bytes, const std::string& file) {
    const std::string text = with_plain_spaces(decode_text(bytes, file).text.view());
    if (text.find_first_not_of(" \t\r\n") == std::string::npos)
        throw Error({file}, "the file is empty");
    std::vector<Expectation> expectations;
    Expectation blank{.place = {file}};
    for (const std::string_view line : split_lines(text)) {
        ++blank.place.line;
        if (trim(line).starts_with('[')) {
            blank.map = section_name(trim(line), blank.place);
        } else if (const auto words = split_words(line, blank.place); !words.empty()) {
            expectations.push_back(Sentence(words, blank).read());
        }
    }
    return expectations;
}

}  // namespace libmap
