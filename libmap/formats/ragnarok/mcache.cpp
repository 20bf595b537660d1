// Hercules's .mcache: one map's types, deflated, behind a header with their checksum.

#include <fmt/core.h>
#include <md5.h>

#include "libmap/core/binary.hpp"
#include "libmap/formats/ragnarok/cell_types.hpp"
#include "libmap/formats/ragnarok/ragnarok.hpp"
#include "libmap/formats/server/cell_rows.hpp"

namespace libmap::ragnarok {
namespace {

constexpr std::int16_t mcache_version = 1;
constexpr std::size_t mcache_header_size = 26;

std::string md5_of(std::string_view bytes) {
    MD5_CTX context;
    MD5Init(&context);
    MD5Update(&context, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    std::string digest(MD5_DIGEST_LENGTH, '\0');
    MD5Final(reinterpret_cast<std::uint8_t*>(digest.data()), &context);
    return digest;
}

Match match_mcache(const Probe& probe) {
    const std::string_view head = probe.head;
    if (head.size() > mcache_header_size &&
        server::value_at<std::int16_t>(head, 0) == mcache_version &&
        mcache_header_size + server::value_at<std::uint32_t>(head.substr(22), 0) == probe.length) {
        return Match::by_length;
    }
    return probe.extension == ".mcache" ? Match::by_name : Match::no;
}

Scene read_mcache(const Input& input) {
    Scene scene = scene_of_types(mcache_types(input.bytes.view(), input.name()), {input.name()});
    scene.sources.push_back({"mcache", input.path, input.bytes});
    return scene;
}

std::vector<FileContent> write_mcache(const Scene& scene, const Output& output) {
    const CellTypes before = stored_types(scene);
    const CellTypes types = types_of(scene, before, output);
    if (const Source* source = find_source(scene, "mcache"); source != nullptr && types == before)
        return {{output.path, source->bytes}};
    const std::string packed = deflate_types(types);
    std::string out;
    append_binary(out, mcache_version);
    out += md5_of(packed);
    append_binary(out, static_cast<std::int16_t>(types.size.width));
    append_binary(out, static_cast<std::int16_t>(types.size.height));
    append_binary(out, static_cast<std::uint32_t>(packed.size()));
    return {{output.path, Bytes(out + packed)}};
}

void note_mcache_losses(const Scene& scene, std::string_view other, const Output& output) {
    note_lost_types(scene, mcache_format, other, output);
}

}  // namespace

CellTypes mcache_types(std::string_view bytes, const std::string& file) {
    BinaryReader reader(bytes, file);
    if (const auto version = reader.read<std::int16_t>(); version != mcache_version)
        throw Error({file}, fmt::format("at byte 0: the version is {}; only 1 is known", version));
    const std::string_view checksum = reader.take(MD5_DIGEST_LENGTH);
    const Size size{reader.read<std::int16_t>(), reader.read<std::int16_t>()};
    const std::string_view packed = reader.take(reader.read<std::uint32_t>());
    if (md5_of(packed) != checksum)
        throw Error({file}, "at byte 2: the MD5 checksum does not fit the data");
    return inflate_types(size, packed, {file}, fmt::format("at byte {}", mcache_header_size));
}

}  // namespace libmap::ragnarok

const libmap::Format libmap::mcache_format{
    .name = "mcache",
    .extension = ".mcache",
    .match = ragnarok::match_mcache,
    .read = ragnarok::read_mcache,
    .write = ragnarok::write_mcache,
    .carries = ragnarok::carried_by_types,
    .note_source_losses = ragnarok::note_mcache_losses,
};
