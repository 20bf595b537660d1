// The program of the Linux archive, which launcher.cpp starts as: all-tools TOOL ARGUMENT...

#include <iconv.h>
#include <sys/prctl.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "tool_mains.hpp"

namespace {

/// glibc reads GCONV_PATH once, for the first converter. The variable is then put back, since the
/// programs that a tool starts, such as git, run on the machine's own glibc.
void use_converters_in(const std::filesystem::path& folder) {
    const char* const variable = "GCONV_PATH";
    const char* const found = std::getenv(variable);
    const std::string before = found != nullptr ? found : "";
    setenv(variable, folder.c_str(), 1);
    iconv_t first = iconv_open("UTF-8", "ASCII");
    if (reinterpret_cast<std::intptr_t>(first) != -1) iconv_close(first);
    if (found != nullptr) {
        setenv(variable, before.c_str(), 1);
    } else {
        unsetenv(variable);
    }
}

}  // namespace

int main(int argc, char** argv) {
    const char* const tool = argc > 1 ? argv[1] : "";
    if (!tool_mains.contains(tool)) {
        std::fprintf(stderr, "error: no tool is called \"%s\"\n", tool);
        return 2;
    }
    prctl(PR_SET_NAME, tool);  // `top` would show the loader's name.
    use_converters_in(std::filesystem::path(argv[0]).parent_path() / "gconv");
    return tool_mains.at(tool)(argc - 1, argv + 1);
}
