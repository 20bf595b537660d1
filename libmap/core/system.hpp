#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "libmap/core/path.hpp"

/// Every call that differs between operating systems. Files are descriptors; a call that fails
/// returns -1, false or nothing, and `last_error` says why.
namespace libmap::os {

inline constexpr int standard_input = 0;
inline constexpr int standard_output = 1;
inline constexpr int standard_error = 2;

std::string last_error();

int open_to_read(const Path& path);
/// Opens a device or a pipe.
int open_to_write(const Path& path);
/// Fails if the file exists.
int create(const Path& path);
/// A file in `folder` that has no name yet, so that even a killed process leaves nothing behind.
/// Not every system has them.
int create_unnamed(const Path& folder);
bool give_name(int unnamed, const Path& path);
/// Gives `file` the owner and permissions of `model`, as far as the process may.
void copy_ownership(const Path& model, int file);
/// Renames `from` to `to`, replacing it in one step.
bool replace(const Path& from, const Path& to);
/// Has other callers, in any process, wait for as long as the result lives. After some seconds of
/// waiting, or where the file system has no locks, it goes on without the lock.
std::shared_ptr<void> lock_folder(const Path& folder);

/// Memory that is about to be filled whole. Throws `std::bad_alloc`.
std::shared_ptr<char> allocate(std::size_t size);

/// Reads up to `count` bytes; 0 at the end.
std::ptrdiff_t read(int file, char* buffer, std::size_t count);
bool write_all(int file, std::string_view bytes);
bool sync(int file);
bool close(int file);

/// Moves the start of `text` to `out` in another character set, up to the first thing that cannot
/// be converted.
using Converter = std::function<void(std::string_view& text, std::string& out)>;
/// Empty if a character set is unknown. Names are iconv's, such as "GBK" and "UTF-8".
Converter open_converter(const std::string& to, const std::string& from);

bool is_terminal(int file);
int usable_cores();

/// For a program's `main`: makes the standard streams binary, and turns a closed pipe or a file
/// size limit into a failed write. Returns the arguments as UTF-8, without the program's name.
std::vector<std::string> start_program(int argc, char** argv);

}  // namespace libmap::os
