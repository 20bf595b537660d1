#include "libmap/core/file.hpp"

#include <array>
#include <atomic>
#include <thread>

#include "libmap/core/text.hpp"
#include "tests/support/support.hpp"

using namespace libmap;
namespace fs = std::filesystem;

TEST_CASE("a file that is not committed leaves the old one, and nothing else") {
    const test::TempDir folder;
    const Path file = folder.write("a.map", "old");
    OutputFile(file).write("new");
    CHECK(read_file(file).view() == "old");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("replacing a file keeps its permissions, and the symlink that led to it") {
    const test::TempDir folder;
    const Path file = folder.write("real/a.map", "old");
    const auto mode = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(file, mode);
    fs::create_symlink("real/a.map", folder / "link.map");
    write_file(folder / "link.map", "new");
    CHECK(fs::is_symlink(folder / "link.map"));
    CHECK(read_file(file).view() == "new");
    CHECK(fs::status(file).permissions() == mode);
}

TEST_CASE("a map is not replaced if its companion cannot be written") {
    const test::TempDir folder;
    const Path map = folder.write("a.map", "old");
    fs::create_directory(folder / "a.rgn");
    const std::vector<FileContent> files{{map, Bytes("new")}, {folder / "a.rgn", Bytes("regions")}};
    CHECK(test::error_of([&] {
              write_files(files);
          }).ends_with("a.rgn: cannot write: it is a folder"));
    CHECK(read_file(map).view() == "old");
}

TEST_CASE("nor is any of many files, whichever of them cannot be written") {
    const test::TempDir folder;
    std::vector<FileContent> files;
    files.reserve(150);
    for (int i = 0; i < 150; ++i)
        files.push_back({folder.write(std::to_string(i), "old"), Bytes("new")});
    fs::permissions(files[70].path, fs::perms::owner_read);
    CHECK(test::error_of([&] { write_files(files); }).find("70: cannot write: it is read-only") !=
          std::string::npos);
    for (const FileContent& file : files) CHECK(read_file(file.path).view() == "old");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 150);

    fs::permissions(files[70].path, fs::perms::owner_all);
    write_files(files);
    for (const FileContent& file : files) CHECK(read_file(file.path).view() == "new");
}

TEST_CASE("a file that changed, appeared or vanished since it was read is not replaced") {
    const test::TempDir folder;
    const Path saved = folder.write("saved", "hers");
    const Path other = folder.write("other", "old");
    for (const FileContent& stale : {FileContent{saved, Bytes("mine"), Bytes("olde")},
                                     FileContent{saved, Bytes("mine"), Bytes()},
                                     FileContent{folder / "gone", Bytes("mine"), Bytes("old")}}) {
        const std::vector<FileContent> files{stale, {other, Bytes("new"), Bytes("old")}};
        CHECK(test::error_of([&] { write_files(files); }).find("has changed") != std::string::npos);
    }
    CHECK(read_file(saved).view() == "hers");
    CHECK(read_file(other).view() == "old");
}

TEST_CASE("of writers that race, each addition survives or is refused") {
    const test::TempDir folder;
    const Path file = folder.write("count", "");
    std::atomic<std::size_t> accepted = 0;
    const auto add = [&] {
        for (int i = 0; i < 100; ++i) {
            try {
                const Bytes old = read_file(file);
                const std::string own =
                    std::to_string(std::hash<std::thread::id>()(std::this_thread::get_id()));
                const FileContent longer{file, Bytes(std::string(old.view()) + own + '\n'), old};
                write_files({&longer, 1});
                ++accepted;
            } catch (const Error&) {
                continue;
            }
        }
    };
    std::array writers{std::thread(add), std::thread(add), std::thread(add)};
    for (std::thread& writer : writers) writer.join();
    CHECK(accepted > 0);
    CHECK(split_lines(read_file(file).view()).size() == accepted);
}

TEST_CASE("a large file stays as it was read when it is cut short") {
    const test::TempDir folder;
    const std::string content(3 << 20, 'x');
    const Bytes bytes = read_file(folder.write("big", content));
    CHECK(file_holds(folder / "big", content));
    fs::resize_file(folder / "big", 10);
    CHECK((bytes.view() == content));
}

TEST_CASE("references are found with backslashes and in another letter case") {
    const test::TempDir folder;
    const Path file = folder.write("Element/Base/草 地.BMP", "");
    CHECK(find_ignoring_case(resolve_path(folder / "maps", "..\\element\\base\\草 地.bmp")) ==
          file);
    CHECK_FALSE(find_ignoring_case(folder / "element/other.bmp"));
}

TEST_CASE("a name with a zero byte is not that of the file which it starts like") {
    const test::TempDir folder;
    folder.write("a.png", "");
    CHECK_FALSE(find_ignoring_case(resolve_path(folder.path(), std::string_view("a.png\0b", 7))));
}

TEST_CASE("a reference from a symlinked folder leads to its target") {
    const test::TempDir folder;
    const Path tileset = folder.write("art/a.tsx", "");
    fs::create_directories(folder / "deep/down/out");
    fs::create_directory_symlink("deep/down/out", folder / "out");
    CHECK(relative_reference(tileset, folder / "maps") == "../art/a.tsx");
    CHECK(relative_reference(tileset, folder / "out") == "../../../art/a.tsx");
    CHECK(fs::equivalent(resolve_path(folder / "out", "../../../art/a.tsx"), tileset));
}
