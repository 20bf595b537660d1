#include "libmap/core/file.hpp"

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

TEST_CASE("a mapped file stays as it was read when it is replaced") {
    const test::TempDir folder;
    const std::string content(3 << 20, 'x');
    const Bytes mapped = map_file(folder.write("big", content));
    write_file(folder / "big", "small");
    CHECK((mapped.view() == content));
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
