#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libmap/core/text.hpp"
#include "libmap/formats/server/charset.hpp"

// INI files, read so that every piece still points into the text and can be replaced there.
namespace libmap::server {

struct IniKey {
    std::string_view name;
    std::string_view value;  ///< Without blanks, quotes and comment; in the file's charset.
    std::string_view text;   ///< The whole line, with its end.
    int line = 0;
    bool repeated = false;  ///< An earlier key of the section has this name, and counts instead.
};

struct IniSection {
    std::string_view name;
    std::string_view text;  ///< From the header's line to the end of the last key's.
    int line = 0;
    bool repeated = false;  ///< An earlier section has this name, and counts instead.
    std::vector<IniKey> keys;

    /// The first key of that name, in any letter case; null if there is none.
    const IniKey* find(std::string_view key) const;
};

struct IniFile {
    std::string name;  ///< For messages.
    DecodedText content;
    Charset charset;
    std::vector<IniSection> sections;

    /// The first section of that name, in any letter case; null if there is none.
    const IniSection* find(std::string_view section) const;
};

/// Lines that are neither a header nor a key are passed over. An empty `encoding` is guessed, and a
/// byte order mark overrides it. Throws if the bytes are no text.
IniFile parse_ini(const Bytes& bytes, std::string name, const std::string& encoding);

/// The N of a name that is `prefix`, in any letter case, and then N.
std::optional<int> number_after(std::string_view prefix, std::string_view name);

/// Whether a key with this name and value would be read back as it is.
bool fits_ini(std::string_view key, std::string_view value);

/// A key to be written, in UTF-8.
struct IniField {
    std::string key;
    std::string value;

    friend bool operator==(const IniField&, const IniField&) = default;
};

/// Collects changes to a file, and leaves every other byte of it as it is.
class IniEditor {
public:
    /// `file` must outlive the editor.
    explicit IniEditor(const IniFile& file);

    /// Replaces the key's value, or adds the key at the section's end.
    void set(const IniSection& section, const IniField& field);
    /// The same, in a section that is added if the file lacks it.
    void set(std::string_view section, const IniField& field);
    /// Removes the key together with its repeats, which would count otherwise.
    void erase(const IniSection& section, std::string_view key);
    void erase(const IniSection& section);
    void rename(const IniSection& section, std::string name);
    void append(std::string_view section, const std::vector<IniField>& fields);

    /// The changed file, in its own encoding.
    Bytes finish();

private:
    struct Splice {
        std::string_view old;  ///< Points into the file's text, even when empty.
        std::string text;
        bool starts_line = false;
    };

    std::string encoded(std::string_view text) const;
    std::string line_of(const IniField& field) const;

    const IniFile& file_;
    std::string_view line_end_ = "\n";
    std::vector<Splice> splices_;
    std::string appended_;
    std::string last_appended_;  ///< The name of the section that `appended_` ends in.
};

}  // namespace libmap::server
