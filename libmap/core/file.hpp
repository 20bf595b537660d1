#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "libmap/core/bytes.hpp"
#include "libmap/core/path.hpp"

namespace libmap {

/// The whole file. Throws an `Error` that names it and the system's reason.
Bytes read_file(const Path& path);

/// Like `read_file`, but a large file is mapped instead of copied. The file must not be
/// overwritten where it lies while the bytes live; `OutputFile` never does that.
Bytes map_file(const Path& path);

Bytes read_standard_input();

/// A file that appears whole or not at all: it is written aside and renamed by `commit`.
/// Missing folders are made. A replaced file keeps its permissions, and a symlink is written
/// through. The path "-" is standard output; it, pipes and devices are written directly.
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
    void commit();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// A file that is yet to be written.
struct FileContent {
    Path path;
    Bytes bytes;
};

void write_file(const Path& path, std::string_view bytes);

/// Writes the files aside, up to 64 at a time, before it renames them, the first one last: a map
/// does not appear before its companions.
void write_files(std::span<const FileContent> files, bool sync = false);

/// Whether `path` is a regular file with just this content.
bool file_holds(const Path& path, std::string_view bytes);

}  // namespace libmap
