#include "libmap/core/file.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <set>
#include <utility>
#include <vector>

#include "libmap/core/error.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/core/system.hpp"

namespace libmap {
namespace {

/// Closes a file when it goes out of scope.
struct Closer {
    int file;
    ~Closer() { os::close(file); }
};

/// `expected` is the likely size; a pipe has none.
Bytes read_to_end(int file, std::size_t expected, const std::string& name) {
    std::size_t room = expected + 1;
    std::shared_ptr<char> content = os::allocate(room);
    for (std::size_t filled = 0;;) {
        if (filled == room) {
            room = std::max<std::size_t>(2 * filled, 1 << 16);
            const auto full = std::exchange(content, os::allocate(room));
            std::copy_n(full.get(), filled, content.get());
        }
        const auto done = os::read(file, content.get() + filled, room - filled);
        if (done < 0) throw Error({name}, "cannot read: " + os::last_error());
        if (done == 0) {
            content.get()[filled] = '\0';
            return {content, {content.get(), filled}};
        }
        filled += done;
    }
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

/// Holds the folders of the files that replace something, so that no other run comes between the
/// look at a file and its renaming. Every run takes them in the same order.
std::vector<std::shared_ptr<void>> lock_folders(std::span<const FileContent> files) {
    std::set<Path> folders;
    for (const FileContent& file : files) {
        if (file.replaces) folders.insert(identity_of(file.path).parent_path());
    }
    std::vector<std::shared_ptr<void>> locks;
    locks.reserve(folders.size());
    for (const Path& folder : folders) locks.push_back(os::lock_folder(folder));
    return locks;
}

void refuse_changed(const FileContent& file) {
    if (!file.replaces || file_holds(file.path, file.replaces->view())) return;
    if (file.replaces->size() == 0 && stamp_of(file.path) == FileStamp{}) return;
    if (file_holds(file.path, file.bytes.view())) return;
    throw Error({utf8(file.path)},
                "it has changed since it was read, so nothing was written; load it again");
}

}  // namespace

FileStamp stamp_of(const Path& path) {
    std::error_code failure;
    const auto size = std::filesystem::file_size(path, failure);
    return failure ? FileStamp{} : FileStamp{size, std::filesystem::last_write_time(path, failure)};
}

Bytes read_file(const Path& path) {
    std::error_code failure;
    const FileStamp before = stamp_of(path);
    if (before == FileStamp{} && std::filesystem::is_directory(path, failure))
        throw Error({utf8(path)}, "cannot read: it is a folder");
    const int file = os::open_to_read(path);
    if (file < 0) throw Error({utf8(path)}, "cannot read: " + os::last_error());
    const Closer closer{file};
    Bytes bytes = read_to_end(file, before.size, utf8(path));
    if (stamp_of(path) != before) throw Error({utf8(path)}, "it changed while it was being read");
    return bytes;
}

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
    } else if (exists(status) && (status.permissions() & std::filesystem::perms::owner_write) ==
                                     std::filesystem::perms::none) {
        throw Error({state_->name}, "cannot write: it is read-only; check it out or unlock it");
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

void OutputFile::close() {
    State& state = *state_;
    if (state.target.empty() || state.file < 0) return;
    if (state.temporary.empty()) {
        const Path aside = temporary_beside(state.target);
        state.check(os::give_name(state.file, aside));
        state.temporary = aside;
    }
    state.check(os::close(std::exchange(state.file, -1)));
}

void OutputFile::commit() {
    close();
    State& state = *state_;
    if (state.target.empty()) return;
    state.check(os::replace(state.temporary, state.target));
    state.temporary.clear();
}

void write_file(const Path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void write_files(std::span<const FileContent> files, bool sync) {
    // A file that stays open needs no name yet, so a run that is killed leaves nothing behind.
    constexpr std::size_t most_open = 16;
    std::vector<OutputFile> written;
    for (const FileContent& content : files) {
        OutputFile& file = written.emplace_back(content.path);
        file.write(content.bytes.view());
        if (sync) file.sync();
        if (written.size() > most_open) file.close();
    }
    const auto locks = lock_folders(files);
    for (const FileContent& content : files) refuse_changed(content);
    for (OutputFile& file : written) file.close();
    for (; !written.empty(); written.pop_back()) written.back().commit();
}

bool file_holds(const Path& path, std::string_view bytes) {
    std::error_code failure;
    if (std::filesystem::file_size(path, failure) != bytes.size() || failure) return false;
    const int file = os::open_to_read(path);
    if (file < 0) return false;
    const Closer closer{file};
    std::string piece(std::min<std::size_t>(bytes.size() + 1, 1 << 17), '\0');
    for (;;) {
        const auto done = os::read(file, piece.data(), piece.size());
        if (done <= 0) return done == 0 && bytes.empty();
        if (!bytes.starts_with(std::string_view(piece).substr(0, done))) return false;
        bytes.remove_prefix(done);
    }
}

}  // namespace libmap
