#include "tools/mapedit/line_reader.hpp"

#include <cstdio>

#ifdef TILEWRIGHT_HAVE_LIBEDIT

#include <histedit.h>

#include <algorithm>
#include <clocale>

#include "libmap/core/text.hpp"

namespace mapedit {

struct LineReader::State {
    std::string prompt;
    Completer completer;
    EditLine* editor = el_init("mapedit", stdin, stderr, stderr);
    History* past = history_init();

    static State& of(EditLine* editor) {
        void* state = nullptr;
        el_get(editor, EL_CLIENTDATA, &state);
        return *static_cast<State*>(state);
    }
    static char* prompt_of(EditLine* editor) { return of(editor).prompt.data(); }
    static unsigned char complete(EditLine* editor, int /*key*/);
    static unsigned char discard_line(EditLine* editor, int /*key*/);
};

namespace {

std::string quoted_if_needed(const std::string& word) {
    if (word.find(' ') == std::string::npos) return word;
    const auto value = word.find('=') + 1;  // 0 if it is no setting.
    return word.substr(0, value) + '"' + word.substr(value) + '"';
}

/// Those of the words that start with `typed`, as they would be typed.
std::vector<std::string> starting_with(const std::string& typed, std::vector<std::string> words) {
    for (std::string& word : words) word = quoted_if_needed(libmap::printable(word));
    std::erase_if(words, [&](const std::string& word) {
        std::string bare = word;
        std::erase(bare, '"');
        return !libmap::to_lower(bare).starts_with(typed) &&
               !libmap::to_lower(word).starts_with(typed);
    });
    return words;
}

std::string shared_start(const std::vector<std::string>& words) {
    std::string start = words.front();
    for (const std::string& word : words) {
        start.erase(std::mismatch(start.begin(), start.end(), word.begin(), word.end()).first,
                    start.end());
    }
    while (!libmap::is_valid_utf8(start)) start.pop_back();
    return start;
}

}  // namespace

unsigned char LineReader::State::complete(EditLine* editor, int /*key*/) {
    const LineInfo* line = el_line(editor);
    const std::string_view text(line->buffer, line->cursor);
    const auto last = text.rfind(' ') + 1;
    const std::string typed(text.substr(last));
    std::vector<std::string> before;
    for (const auto word : libmap::split(text.substr(0, last), ' ')) {
        if (!word.empty()) before.emplace_back(word);
    }
    std::vector<std::string> words;
    try {
        words = starting_with(libmap::to_lower(typed), of(editor).completer(before));
    } catch (const std::exception&) {
        return CC_ERROR;  // Nothing may be thrown through C; running the command will tell.
    }
    if (words.empty()) return CC_ERROR;

    std::string start = shared_start(words);
    if (words.size() == 1 && !start.ends_with('=')) start += ' ';
    if (start.size() > typed.size()) {
        const auto starts_character = [](char c) { return (c & 0xC0) != 0x80; };
        el_deletestr(editor,
                     static_cast<int>(std::count_if(typed.begin(), typed.end(), starts_character)));
        el_insertstr(editor, start.c_str());
        return CC_REFRESH;
    }
    std::fprintf(stderr, "\n%s\n", libmap::join(words, "  ").c_str());
    return CC_REDISPLAY;
}

unsigned char LineReader::State::discard_line(EditLine* editor, int /*key*/) {
    const LineInfoW* line = el_wline(editor);
    const auto length = static_cast<int>(line->lastchar - line->buffer);
    el_cursor(editor, length);
    el_deletestr(editor, length);
    return CC_REFRESH;
}

LineReader::LineReader(std::string prompt, Completer completer) {
    std::setlocale(LC_CTYPE, "");  // So that names in any script can be typed.
    state_ = std::make_unique<State>(State{std::move(prompt), std::move(completer)});
    EditLine* editor = state_->editor;
    HistEvent event;
    history(state_->past, &event, H_SETSIZE, 1000);
    history(state_->past, &event, H_SETUNIQUE, 1);
    el_set(editor, EL_CLIENTDATA, state_.get());
    el_set(editor, EL_PROMPT, State::prompt_of);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_HIST, history, state_->past);
    el_set(editor, EL_ADDFN, "complete", "Complete a word", State::complete);
    el_set(editor, EL_BIND, "^I", "complete", nullptr);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    // Ctrl-C drops the line, as in a shell, and not the unsaved work.
    el_set(editor, EL_ADDFN, "discard", "Discard the line", State::discard_line);
    el_set(editor, EL_SETTY, "-d", "-intr", nullptr);
    el_set(editor, EL_BIND, "^C", "discard", nullptr);
    el_source(editor, nullptr);
}

LineReader::~LineReader() {
    el_end(state_->editor);
    history_end(state_->past);
}

std::optional<std::string> LineReader::read() {
    int count = 0;
    const char* text = el_gets(state_->editor, &count);
    if (text == nullptr) return std::nullopt;
    std::string line(libmap::trim(text));
    HistEvent event;
    if (!line.empty()) history(state_->past, &event, H_ENTER, line.c_str());
    return line;
}

}  // namespace mapedit

#else

namespace mapedit {

struct LineReader::State {
    std::string prompt;
    Completer unused;
};

LineReader::LineReader(std::string prompt, Completer completer)
    : state_(std::make_unique<State>(State{std::move(prompt), std::move(completer)})) {}

LineReader::~LineReader() = default;

std::optional<std::string> LineReader::read() {
    std::fputs(state_->prompt.c_str(), stderr);
    std::clearerr(stdin);
    std::string line;
    for (int c = 0; (c = std::getchar()) != '\n'; line += static_cast<char>(c)) {
        if (c == EOF) return std::nullopt;
    }
    return line;
}

}  // namespace mapedit

#endif
