#pragma once

#include <map>
#include <mutex>

#include "libmap/formats/server/movingai.hpp"
#include "libmap/nav/expectations.hpp"
#include "tools/common/world_options.hpp"

namespace pathcheck {

struct Options {
    libmap::Movement movement;
    std::string from;
    std::string to;
    libmap::Path scenario;
    std::vector<libmap::Path> expectations;
    libmap::Path picture;
    int picture_size = 0;
    bool show = false;
    cli::WorldOptions world;

    bool asks_route() const { return !from.empty() || !to.empty(); }
    bool audits() const { return !asks_route() && scenario.empty(); }
    bool draws() const { return show || !picture.empty(); }
};

/// Takes the maps of one run through what the options ask for.
class Checker {
public:
    explicit Checker(Options& options) : options_(options) {}

    /// The checker must outlive the run.
    cli::Steps steps();

private:
    /// What a map's picture needs. It waits for the findings to get their final severities.
    struct Drawing {
        libmap::Areas areas;
        std::vector<libmap::Route> routes;
    };

    void start(cli::Result& run);
    void check_map(cli::Job& job);
    void check_world(std::span<cli::Job* const> jobs, cli::Result& run);
    void draw(cli::Job& job);
    Drawing& drawing_of(const cli::Job& job);

    Options& options_;
    std::span<const libmap::MapEntry> maps_;
    bool in_world_ = false;
    std::vector<libmap::Scenario> scenarios_;
    std::vector<libmap::Expectation> expectations_;
    std::mutex mutex_;
    std::map<const cli::Job*, Drawing> drawings_;
};

}  // namespace pathcheck
