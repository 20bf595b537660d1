#pragma once

#include <functional>
#include <span>

#include "libmap/report/atlas/atlas.hpp"
#include "tools/common/job.hpp"

namespace cli {

/// A site whose files `result` writes. Its page is the depfile's target.
libmap::Site open_site(Result& result, const libmap::Path& folder,
                       const libmap::PictureEncoding& encoding = {});

/// Writes the atlas of `world`, whose map N is `jobs[N]`, and says how many maps it had to draw.
/// `describe` gives each map's options and findings. Returns the errors met in reading art.
std::vector<libmap::Error> save_atlas(const libmap::Site& site, const libmap::World& world,
                                      std::span<Job* const> jobs, Result& run,
                                      const std::function<libmap::AtlasMap(const Job&)>& describe,
                                      std::span<const libmap::Finding> general = {});

}  // namespace cli
