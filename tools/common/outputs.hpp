#pragma once

#include <map>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include "libmap/core/file.hpp"

namespace cli {

/// Sees to it that a run loses nothing: no file that it reads is replaced unasked, and no file gets
/// two contents. Safe to use from several threads.
class Outputs {
public:
    /// Notes files that the run reads.
    void protect(std::span<const libmap::Path> files);

    /// Writes the files together, but for those that are there already by this run's hand or as its
    /// input. `owner` is the map that they are made from, for messages.
    void write(std::span<const libmap::FileContent> files, const std::string& owner,
               bool in_place = false);

    /// For content that is not known beforehand.
    libmap::OutputFile open(const libmap::Path& file, const std::string& owner);

    /// Whether the run has written this file.
    bool has_written(const libmap::Path& file);

    /// Throws if `file` is one that the run reads.
    void refuse_input(const libmap::Path& file);

private:
    struct Claim {
        std::string owner;
        std::optional<std::uint64_t> hash;
    };

    bool is_input(const libmap::Path& file);
    /// False if the same content was written there before. Throws if other content was.
    bool claim(const libmap::Path& file, const Claim& claim);

    std::mutex mutex_;
    std::set<libmap::Path::string_type> spellings_;  ///< Of the inputs.
    std::vector<libmap::Path> unseen_;
    /// Inputs by name. It is slow to find one's identity, and only an output's namesake needs that.
    std::multimap<std::string, libmap::Path> unresolved_;
    std::set<libmap::Path> inputs_;
    std::map<libmap::Path, Claim> claims_;
};

}  // namespace cli
