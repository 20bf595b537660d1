// Each bin/TOOL of the Linux archive. It is static, and starts the real program with the loader and
// the libraries in ../lib/tilewright, so nothing of the machine's own is needed. The tools cannot
// be static themselves, because glibc loads its character set converters from disk.

#include <sys/auxv.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

int main(int argc, char** argv) {
    // Unlike argv[0], this is a path even when PATH was searched; and /proc may be absent.
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const auto* const started_as = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
    char self[PATH_MAX];
    if (realpath(started_as, self) == nullptr) {
        std::perror(started_as);
        return 2;
    }
    const char* const tool = std::strrchr(self, '/') + 1;
    const std::string folder = std::string(self, tool - self) + "../lib/tilewright/";
    const std::string loader = folder + "ld.so";
    const std::string program = folder + "all-tools";

    std::vector<const char*> arguments{loader.c_str(), "--library-path", "$ORIGIN", program.c_str(),
                                       tool};
    for (int i = 1; i < argc; ++i) arguments.push_back(argv[i]);
    arguments.push_back(nullptr);
    execv(loader.c_str(), const_cast<char* const*>(arguments.data()));
    std::fprintf(stderr,
                 "%s: error: cannot run %s: %s\n"
                 "  help: keep the archive's folders together, and link to a tool, not copy it\n",
                 tool, loader.c_str(), std::strerror(errno));
    return 2;
}
