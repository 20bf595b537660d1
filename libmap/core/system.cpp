#include "libmap/core/system.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <mutex>
#include <new>
#include <system_error>
#include <thread>

#include "libmap/core/process.hpp"

#ifdef _WIN32
#include <io.h>
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// Must follow windows.h.
#include <shellapi.h>

#include <map>

#include "libmap/core/text.hpp"
#else
#include <iconv.h>
#include <sched.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
extern char** environ;  // No header declares it there.
#endif
#endif

namespace libmap::os {
namespace {

constexpr std::size_t most_at_once = std::size_t{1} << 30;
constexpr int longest_wait_ms = 5000;

/// A program that one thread starts would inherit the pipe that another has just made.
std::mutex starting_a_program;

/// Closes the file.
std::string read_to_end(int file) {
    std::string all;
    std::array<char, 1 << 14> buffer{};
    for (std::ptrdiff_t count = 0; (count = read(file, buffer.data(), buffer.size())) > 0;)
        all.append(buffer.data(), count);
    close(file);
    return all;
}

}  // namespace

std::string last_error() { return std::generic_category().message(errno); }

#ifdef _WIN32

int open_to_read(const Path& path) { return _wopen(path.c_str(), _O_RDONLY | _O_BINARY); }
int open_to_write(const Path& path) { return _wopen(path.c_str(), _O_WRONLY | _O_BINARY); }

int create(const Path& path) {
    return _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
}

int create_unnamed(const Path& /*folder*/) { return -1; }
bool give_name(int /*unnamed*/, const Path& /*path*/) { return false; }
void copy_ownership(const Path& /*model*/, int /*file*/) {}

bool replace(const Path& from, const Path& to) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0) return true;
    errno = GetLastError() == ERROR_DISK_FULL ? ENOSPC : EACCES;
    return false;
}

std::ptrdiff_t read(int file, char* buffer, std::size_t count) {
    return _read(file, buffer, static_cast<unsigned>(std::min(count, most_at_once)));
}

bool write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const int done =
            _write(file, bytes.data(), static_cast<unsigned>(std::min(bytes.size(), most_at_once)));
        if (done < 0) return false;
        bytes.remove_prefix(done);
    }
    return true;
}

std::shared_ptr<void> lock_folder(const Path& folder) {
    const std::string name = "tilewright-" + std::to_string(std::filesystem::hash_value(folder));
    HANDLE mutex = CreateMutexA(nullptr, FALSE, name.c_str());
    if (mutex == nullptr) return nullptr;
    WaitForSingleObject(mutex, longest_wait_ms);
    return {mutex, [](HANDLE held) {
                ReleaseMutex(held);
                CloseHandle(held);
            }};
}

std::shared_ptr<char> allocate(std::size_t size) {
    return {new char[size], std::default_delete<char[]>()};
}

bool sync(int file) { return _commit(file) == 0; }
bool close(int file) { return _close(file) == 0; }

namespace {

constexpr UINT utf16le_page = 1200;
constexpr UINT utf16be_page = 1201;

/// 0 if there is none.
UINT code_page_of(const std::string& charset) {
    const std::map<std::string, UINT> pages{{"utf-8", CP_UTF8},
                                            {"utf8", CP_UTF8},
                                            {"gbk", 936},
                                            {"gb2312", 936},
                                            {"gb18030", 54936},
                                            {"big5", 950},
                                            {"shift_jis", 932},
                                            {"euc-kr", 949},
                                            {"latin1", 28591},
                                            {"iso-8859-1", 28591},
                                            {"iso-8859-2", 28592},
                                            {"iso-8859-5", 28595},
                                            {"iso-8859-15", 28605},
                                            {"koi8-r", 20866},
                                            {"us-ascii", 20127},
                                            {"utf-16le", utf16le_page},
                                            {"utf-16be", utf16be_page}};
    const std::string name = to_lower(charset);
    if (pages.contains(name)) return pages.at(name);
    const auto digits = name.substr(name.starts_with("cp")         ? 2
                                    : name.starts_with("windows-") ? 8
                                                                   : 0);
    const auto page = static_cast<UINT>(parse_integer(digits).value_or(0));
    return IsValidCodePage(page) != 0 ? page : 0;
}

// Windows has numbers for the two orders of UTF-16, but its converters do not take them.
bool is_utf16_page(UINT page) { return page == utf16le_page || page == utf16be_page; }

/// The character that all of `bytes` is; empty if it is none.
std::wstring widened(UINT from, std::string_view bytes) {
    std::wstring wide;
    if (!is_utf16_page(from)) {
        wide.resize(4);
        wide.resize(MultiByteToWideChar(from, MB_ERR_INVALID_CHARS, bytes.data(),
                                        static_cast<int>(bytes.size()), wide.data(), 4));
        return wide;
    }
    const std::size_t high = from == utf16le_page ? 1 : 0;
    for (std::size_t at = 0; at < bytes.size() && bytes.size() % 2 == 0; at += 2)
        wide += MAKEWORD(bytes[at + 1 - high], bytes[at + high]);
    const bool whole = wide.size() == 2 ? IS_SURROGATE_PAIR(wide[0], wide[1])
                                        : wide.size() == 1 && (wide[0] & 0xF800) != 0xD800;
    return whole ? wide : std::wstring();
}

/// False if the code page lacks the character.
bool append_narrowed(UINT to, const std::wstring& wide, std::string& out) {
    if (is_utf16_page(to)) {
        const int first = to == utf16le_page ? 0 : 8;
        for (const wchar_t unit : wide)
            out += {static_cast<char>(unit >> first), static_cast<char>(unit >> (8 - first))};
        return true;
    }
    std::array<char, 16> narrow{};
    const bool has_all = to == CP_UTF8 || to == 54936;
    BOOL lacking = FALSE;
    const int bytes = WideCharToMultiByte(to, has_all ? 0 : WC_NO_BEST_FIT_CHARS, wide.data(),
                                          static_cast<int>(wide.size()), narrow.data(),
                                          narrow.size(), nullptr, has_all ? nullptr : &lacking);
    if (bytes == 0 || lacking != FALSE) return false;
    out.append(narrow.data(), bytes);
    return true;
}

/// Converts one character, and returns its length in `text`; 0 if it cannot.
int convert_character(UINT to, UINT from, std::string_view text, std::string& out) {
    for (int length = 1; length <= 4 && static_cast<std::size_t>(length) <= text.size(); ++length) {
        const std::wstring wide = widened(from, text.substr(0, length));
        if (!wide.empty()) return append_narrowed(to, wide, out) ? length : 0;
    }
    return 0;
}

}  // namespace

Converter open_converter(const std::string& to, const std::string& from) {
    if (code_page_of(to) == 0 || code_page_of(from) == 0) return {};
    return [target = code_page_of(to), source = code_page_of(from)](std::string_view& text,
                                                                    std::string& out) {
        while (const int length = convert_character(target, source, text, out))
            text.remove_prefix(length);
    };
}

namespace {

/// As the C runtime of the program will split it again.
std::wstring quoted_argument(const std::string& argument) {
    std::wstring quoted = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : path_from_utf8(argument).wstring()) {
        if (letter == L'"') quoted.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, L'\\') + L"\" ";
}

}  // namespace

std::optional<std::string> output_of(const std::vector<std::string>& command) {
    std::wstring line;
    for (const std::string& argument : command) line += quoted_argument(argument);
    std::unique_lock starting(starting_a_program);
    std::array<int, 2> ends{};
    if (_pipe(ends.data(), 1 << 16, _O_BINARY | _O_NOINHERIT) != 0) return std::nullopt;
    STARTUPINFOW streams{};
    streams.cb = sizeof streams;
    streams.dwFlags = STARTF_USESTDHANDLES;
    streams.hStdOutput = reinterpret_cast<HANDLE>(_get_osfhandle(ends[1]));
    SetHandleInformation(streams.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION child{};
    const bool started = CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                                        nullptr, &streams, &child) != 0;
    close(ends[1]);
    starting.unlock();
    std::string output = read_to_end(ends[0]);
    if (!started) return std::nullopt;
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return status == 0 ? std::optional(std::move(output)) : std::nullopt;
}

bool is_terminal(int file) {
    DWORD mode = 0;
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(file)), &mode) != 0;
}

int usable_cores() { return static_cast<int>(std::thread::hardware_concurrency()); }

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
    for (const int file : {standard_input, standard_output, standard_error}) {
        _setmode(file, _O_BINARY);
        auto* const handle = reinterpret_cast<HANDLE>(_get_osfhandle(file));
        DWORD mode = 0;
        if (file != standard_input && GetConsoleMode(handle, &mode) != 0) {
            SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    SetConsoleOutputCP(CP_UTF8);

    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) {
        const std::u8string text = Path(wide[i]).u8string();
        arguments.emplace_back(text.begin(), text.end());
    }
    LocalFree(wide);
    return arguments;
}

#else

int open_to_read(const Path& path) { return ::open(path.c_str(), O_RDONLY | O_CLOEXEC); }
int open_to_write(const Path& path) {
    return ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
}

int create(const Path& path) {
    return ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

int create_unnamed([[maybe_unused]] const Path& folder) {
#ifdef O_TMPFILE
    if (::access("/proc/self/fd", X_OK) == 0) {
        return ::open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    }
#endif
    return -1;
}

bool give_name(int unnamed, const Path& path) {
    const std::string link = "/proc/self/fd/" + std::to_string(unnamed);
    return ::linkat(AT_FDCWD, link.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void copy_ownership(const Path& model, int file) {
    struct stat status{};
    if (::stat(model.c_str(), &status) != 0) return;
    if (::fchown(file, status.st_uid, status.st_gid) != 0) {
        // Only root may give a file away, but the group can often be kept.
        [[maybe_unused]] const int kept = ::fchown(file, static_cast<uid_t>(-1), status.st_gid);
    }
    ::fchmod(file, status.st_mode & 07777);
}

bool replace(const Path& from, const Path& to) { return ::rename(from.c_str(), to.c_str()) == 0; }

std::ptrdiff_t read(int file, char* buffer, std::size_t count) {
    for (;;) {
        const auto done = ::read(file, buffer, std::min(count, most_at_once));
        if (done >= 0 || errno != EINTR) return done;
    }
}

bool write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const auto done = ::write(file, bytes.data(), std::min(bytes.size(), most_at_once));
        if (done < 0 && errno != EINTR) return false;
        if (done > 0) bytes.remove_prefix(done);
    }
    return true;
}

std::shared_ptr<void> lock_folder(const Path& folder) {
    const int file = open_to_read(folder);
    if (file < 0) return nullptr;
    // The wait has an end because the holder may be the `flock` command that started this program.
    for (int waited = 0; waited < longest_wait_ms; ++waited) {
        if (::flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) break;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return {nullptr, [file](void* /*nothing*/) { ::close(file); }};
}

std::shared_ptr<char> allocate(std::size_t size) {
#ifdef MADV_HUGEPAGE
    // Reading a large file into small pages takes longer in faults than in copying.
    constexpr std::size_t huge_page = std::size_t{1} << 21;
    if (size >= huge_page) {
        constexpr std::align_val_t alignment{huge_page};
        auto* const start = static_cast<char*>(::operator new(size, alignment));
        ::madvise(start, size, MADV_HUGEPAGE);
        return {start, [](char* memory) { ::operator delete(memory, alignment); }};
    }
#endif
    return {new char[size], std::default_delete<char[]>()};
}

bool sync(int file) { return ::fsync(file) == 0 || errno == EINVAL; }
bool close(int file) { return ::close(file) == 0 || errno == EINTR; }

Converter open_converter(const std::string& to, const std::string& from) {
    iconv_t opened = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return {};
    const std::shared_ptr<std::remove_pointer_t<iconv_t> > state(opened, iconv_close);
    return [state](std::string_view& text, std::string& out) {
        std::array<char, 4096> buffer{};
        for (bool more = true; more && !text.empty();) {
            char* in = const_cast<char*>(text.data());  // iconv only reads through it.
            std::size_t in_left = text.size();
            char* end = buffer.data();
            std::size_t room = buffer.size();
            errno = 0;
            iconv(state.get(), &in, &in_left, &end, &room);
            more = errno == E2BIG;
            out.append(buffer.data(), end);
            text.remove_prefix(text.size() - in_left);
        }
    };
}

std::optional<std::string> output_of(const std::vector<std::string>& command) {
    std::vector<std::string> copies = command;
    std::vector<char*> arguments(copies.size() + 1);
    for (std::size_t i = 0; i < copies.size(); ++i) arguments[i] = copies[i].data();
    std::unique_lock starting(starting_a_program);
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) return std::nullopt;
    ::fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, ends[1], standard_output);
    posix_spawn_file_actions_addopen(&streams, standard_input, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, standard_error, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int error =
        ::posix_spawnp(&child, arguments[0], &streams, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    close(ends[1]);
    starting.unlock();
    std::string output = read_to_end(ends[0]);
    int status = 1;
    while (error == 0 && ::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0 ? std::optional(std::move(output)) : std::nullopt;
}

bool is_terminal(int file) { return ::isatty(file) != 0; }

int usable_cores() {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return static_cast<int>(std::thread::hardware_concurrency());
}

std::vector<std::string> start_program(int argc, char** argv) {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#ifdef M_TOP_PAD
    // Left to itself, glibc hands memory back after each map, and asks for it again in small steps.
    constexpr int eight_megabytes = 8 << 20;
    ::mallopt(M_TOP_PAD, eight_megabytes);
    ::mallopt(M_MMAP_THRESHOLD, eight_megabytes);
#endif
    return {argv + std::min(argc, 1), argv + argc};
}

#endif

}  // namespace libmap::os
