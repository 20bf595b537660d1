#include "libmap/core/file.hpp"

#include <atomic>
#include <chrono>
#include <utility>
#include <vector>

#include "libmap/core/error.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/core/system.hpp"

namespace libmap {
namespace {

/// Below this size, copying is quicker than mapping.
constexpr std::size_t smallest_mapped = std::size_t{1} << 20;

/// Closes a file when it goes out of scope.
struct Closer {
    int file;
    ~Closer() { os::close(file); }
};

Bytes read_to_end(int file, std::size_t expected, const std::string& name) {
    std::string content(expected + 1, '\0');
    std::size_t filled = 0;
    for (;;) {
        if (filled == content.size()) content.resize(std::max<std::size_t>(2 * filled, 1 << 16));
        const auto done = os::read(file, content.data() + filled, content.size() - filled);
        if (done < 0) throw Error({name}, "cannot read: " + os::last_error());
        if (done == 0) break;
        filled += done;
    }
    content.resize(filled);
    return Bytes(std::move(content));
}

Bytes load_bytes(const Path& path, bool may_map) {
    std::error_code failure;
    if (std::filesystem::is_directory(path, failure)) {
        throw Error({utf8(path)}, "cannot read: it is a folder");
    }
    const int file = os::open_to_read(path);
    if (file < 0) throw Error({utf8(path)}, "cannot read: " + os::last_error());
    const Closer closer{file};
    const auto stated = std::filesystem::file_size(path, failure);
    const std::size_t size = failure ? 0 : stated;
    if (may_map && size >= smallest_mapped) {
        if (auto mapped = os::map(file, size)) return *mapped;
    }
    return read_to_end(file, size, utf8(path));
}

/// Where a chain of symlinks ends, even if nothing is there yet.
Path follow_links(Path path) {
    constexpr int most_links = 40;
    for (int hop = 0; hop < most_links; ++hop) {
        std::error_code not_a_link;
        const Path target = std::filesystem::read_symlink(path, not_a_link);
        if (not_a_link) return path;
        path = path.parent_path() / target;
    }
    throw Error({utf8(path)}, "cannot write: its symbolic links form a loop");
}

/// A hidden name beside `target` that no other writer is likely to pick.
Path temporary_beside(const Path& target) {
    static std::atomic<std::uint64_t> counter{0};
    const auto now = std::chrono::high_resolution_clock::now().time_since_epoch().count();
    const auto number = mix(mix(now) ^ reinterpret_cast<std::uintptr_t>(&counter)) + counter++;
    return target.parent_path() / (".tilewright-" + std::to_string(number) + ".tmp");
}

}  // namespace

Bytes read_file(const Path& path) { return load_bytes(path, false); }
Bytes map_file(const Path& path) { return load_bytes(path, true); }
Bytes read_standard_input() { return read_to_end(os::standard_input, 0, "<stdin>"); }

struct OutputFile::State {
    std::string name;
    Path target;     ///< Empty if the file is written directly.
    Path temporary;  ///< Empty while the file has no name.
    int file = -1;

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (file >= 0 && file != os::standard_output) os::close(file);
        std::error_code ignored;
        if (!temporary.empty()) std::filesystem::remove(temporary, ignored);
    }

    void check(bool done) const {
        if (!done) throw Error({name}, "cannot write: " + os::last_error());
    }

    void open_aside(const Path& path) {
        target = follow_links(path);
        const Path folder = target.has_parent_path() ? target.parent_path() : ".";
        std::error_code failure;
        std::filesystem::create_directories(folder, failure);
        if (failure) throw Error({name}, "cannot make its folder: " + failure.message());
        file = os::create_unnamed(folder);
        if (file < 0) {
            const Path aside = temporary_beside(target);
            file = os::create(aside);
            check(file >= 0);
            temporary = aside;
        }
        os::copy_ownership(target, file);
    }
};

OutputFile::OutputFile(const Path& path) : state_(std::make_unique<State>()) {
    if (path == "-") {
        state_->name = "<stdout>";
        state_->file = os::standard_output;
        return;
    }
    state_->name = utf8(path);
    std::error_code absent;
    const auto status = std::filesystem::status(path, absent);
    if (is_directory(status) || !path.has_filename()) {
        throw Error({state_->name}, "cannot write: it is a folder");
    }
    // These name a stream that is open already, even where that leads to a file.
    const bool is_stream =
        state_->name.starts_with("/dev/fd/") || state_->name.starts_with("/dev/std");
    if (exists(status) && (is_stream || !is_regular_file(status))) {
        state_->file = os::open_to_write(path);
        state_->check(state_->file >= 0);
    } else {
        state_->open_aside(path);
    }
}

OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) {
    state_->check(os::write_all(state_->file, bytes));
}

void OutputFile::sync() {
    if (!state_->target.empty()) state_->check(os::sync(state_->file));
}

void OutputFile::commit() {
    State& state = *state_;
    if (state.target.empty()) return;
    if (state.temporary.empty()) {
        const Path aside = temporary_beside(state.target);
        state.check(os::give_name(state.file, aside));
        state.temporary = aside;
    }
    state.check(os::close(std::exchange(state.file, -1)));
    state.check(os::replace(state.temporary, state.target));
    state.temporary.clear();
}

void write_file(const Path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void write_files(std::span<const FileContent> files, bool sync) {
    // A process may hold only so many files open, so a long list goes in groups.
    constexpr std::size_t most_open = 64;
    while (!files.empty()) {
        const auto group = files.last(std::min(files.size(), most_open));
        std::vector<OutputFile> written;
        for (const FileContent& content : group) {
            OutputFile& file = written.emplace_back(content.path);
            file.write(content.bytes.view());
            if (sync) file.sync();
        }
        for (; !written.empty(); written.pop_back()) written.back().commit();
        files = files.first(files.size() - group.size());
    }
}

bool file_holds(const Path& path, std::string_view bytes) {
    std::error_code failure;
    if (std::filesystem::file_size(path, failure) != bytes.size() || failure) return false;
    try {
        return map_file(path).view() == bytes;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace libmap
