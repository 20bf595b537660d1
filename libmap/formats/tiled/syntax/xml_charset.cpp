#include "libmap/formats/tiled/syntax/xml_charset.hpp"

#include <utf8proc.h>

#include "libmap/core/pattern.hpp"
#include "libmap/core/system.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/server/charset.hpp"

namespace libmap::tiled {

std::string declared_charset(std::string_view xml) {
    const std::string_view declaration = trim(xml.substr(0, xml.substr(0, 200).find("?>")));
    if (!declaration.starts_with("<?xml") || declaration.ends_with("\"UTF-8\"")) return {};
    static const Pattern pattern(R"(^<\?xml\s[^>]*encoding\s*=\s*["']([\w.-]+)["'])",
                                 Pattern::Extent::anywhere, {});
    const auto groups = pattern.match(declaration.substr(0, 200));
    std::string name = groups ? to_lower((*groups)[1]) : "";
    if (name.empty() || name == "utf-8" || name == "utf8") return {};
    // Strict Shift JIS has a yen sign in the place of the backslash, which paths need.
    if (name == "shift_jis" || name == "shift-jis" || name == "sjis") name = "cp932";
    const os::Converter converter = os::open_converter("UTF-8", name);
    std::string_view probe = "<?xml \\~";
    std::string converted;
    if (converter) converter(probe, converted);
    return converted == "<?xml \\~" ? name : "";
}

Bytes from_charset(const Bytes& xml, const std::string& charset) {
    std::string_view rest = xml.view();
    // Programs often put UTF-8 under whatever declaration they find.
    if (server::guess_charset(rest) == "UTF-8") return xml;
    std::string text;
    os::open_converter("UTF-8", charset)(rest, text);
    return rest.empty() ? Bytes(std::move(text)) : xml;
}

std::string to_charset(std::string_view xml, const std::string& charset) {
    const os::Converter converter = os::open_converter(charset, "UTF-8");
    std::string out;
    for (converter(xml, out); !xml.empty(); converter(xml, out)) {
        utf8proc_int32_t lacking = 0;
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(xml.data()),
                                             std::ssize(xml), &lacking);
        // A byte that is no UTF-8 was never converted, and goes back as it came.
        out += length > 0 ? "&#" + std::to_string(lacking) + ';' : std::string(1, xml.front());
        xml.remove_prefix(length > 0 ? length : 1);
    }
    return out;
}

}  // namespace libmap::tiled
