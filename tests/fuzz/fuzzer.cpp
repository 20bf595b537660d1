// libFuzzer's entry point. The variable FUZZ_TARGET names the target.

#include <fcntl.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "libmap/core/hash.hpp"
#include "tests/fuzz/targets.hpp"

namespace {

/// Set while an input is being tried.
const fuzz::Workspace* confinement = nullptr;

const fuzz::Target& chosen_target() {
    const char* name = std::getenv("FUZZ_TARGET");
    for (const fuzz::Target& target : fuzz::all_targets()) {
        if (name != nullptr && target.name == name) return target;
    }
    std::fputs("FUZZ_TARGET must name a folder of tests/fuzz/corpus\n", stderr);
    std::exit(2);
}

/// `text` with one of its numbers replaced by one at the edge of some type or limit.
std::string with_odd_number(std::string text, libmap::Random& random) {
    constexpr std::array odd{"0",
                             "-1",
                             "255",
                             "16384",
                             "-16384",
                             "65536",
                             "16777216",
                             "-16777216",
                             "268435455",
                             "2147483647",
                             "2147483646",
                             "-2147483648",
                             "4294967295",
                             "1e9",
                             "1e300",
                             "1e-300",
                             "nan",
                             "0.5",
                             "9223372036854775807"};
    const auto start = text.find_first_of("0123456789", random.next() % (text.size() + 1));
    if (start == std::string::npos) return text;
    const auto length = text.find_first_not_of("0123456789", start) - start;
    return text.replace(start, length, odd[random.next() % odd.size()]);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the linker's and libFuzzer's names
extern "C" {

int __real_open(const char* path, int flags, ...);

/// Maps name other files, and a mutated name could be any. The linker sends libmap's calls here,
/// so that to a parser nothing outside the workspace can be opened.
int __wrap_open(const char* path, int flags, ...) {
    if (confinement != nullptr && (*path == '\0' || !confinement->holds(path))) {
        errno = ENOENT;
        return -1;
    }
    va_list rest;
    va_start(rest, flags);
    const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
    const mode_t mode = creates ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return __real_open(path, flags, mode);
}

/// libFuzzer's own limit goes by the clock, which says little on a busy machine. This makes
/// `ulimit -S -t` end a run in good order.
int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
    return 0;
}

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

/// Changing bytes seldom spells a large number and keeps the syntax around it.
std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
    libmap::Random random(seed);
    if (random.chance(0.5)) return LLVMFuzzerMutate(data, size, room);
    const std::string text = with_odd_number({data, size}, random);
    if (text == std::string_view(data, size)) return LLVMFuzzerMutate(data, size, room);
    return text.copy(data, room);
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const fuzz::Target& target = chosen_target();
    static fuzz::Workspace workspace;
    confinement = &workspace;
    fuzz::try_input(target, {data, size}, workspace);
    confinement = nullptr;
    return 0;
}
}
// NOLINTEND(readability-identifier-naming)
