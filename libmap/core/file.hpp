#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "libmap/core/bytes.hpp"
#include "libmap/core/path.hpp"

namespace libmap {

/// A copy of the whole file, which nothing that happens to the file can change. Throws an `Error`
/// that names it and the system's reason, or says that it changed while it was being read.
Bytes read_file(const Path& path);

Bytes read_standard_input();

/// A file that appears whole or not at all: it is written aside and renamed by `commit`.
/// Missing folders are made. A replaced file keeps its permissions, and a symlink is written
/// through. The path "-" is standard output; it, pipes and devices are written directly.
/// A read-only file is refused: version control marks in that way what someone else has locked.
class OutputFile {
public:
    explicit OutputFile(const Path& path);
    OutputFile(OutputFile&&) noexcept;
    OutputFile& operator=(OutputFile&&) noexcept;
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    /// Discards what was not committed.
    ~OutputFile();

    /// Unbuffered: pass large pieces.
    void write(std::string_view bytes);
    /// Waits until the content is on the disk, so that it outlasts a power cut.
    void sync();
    /// Ends the writing and gives up the descriptor, of which a process has only so many.
    void close();
    void commit();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// A file that is yet to be written.
struct FileContent {
    Path path;
    Bytes bytes;
    /// If set, the file must still hold this, as it did when it was read. An absent file is empty.
    std::optional<Bytes> replaces = std::nullopt;
};

void write_file(const Path& path, std::string_view bytes);

/// Writes all the files aside before it renames any, the first one last: a map does not appear
/// before its companions. If one has changed from what it `replaces`, it throws and renames none.
void write_files(std::span<const FileContent> files, bool sync = false);

/// Tells cheaply whether a file was saved again. That of an absent file or a pipe is `FileStamp{}`.
struct FileStamp {
    std::uintmax_t size = 0;
    std::filesystem::file_time_type time;

    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

FileStamp stamp_of(const Path& path);

/// Whether `path` is a regular file with just this content.
bool file_holds(const Path& path, std::string_view bytes);

}  // namespace libmap
