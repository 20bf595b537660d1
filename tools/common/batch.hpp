#pragma once

#include <span>

#include "libmap/meaning/word_tally.hpp"
#include "tools/common/idle_options.hpp"
#include "tools/common/outputs.hpp"
#include "tools/common/reporter.hpp"

namespace cli {

/// Takes maps through a tool's steps, one map to a core. Files are written and results told in
/// input order, so nothing depends on the number of cores.
class Batch {
public:
    Batch(Kind kind, const Steps& steps, const Settings& settings, Outputs& outputs,
          Reporter& reporter);
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;
    ~Batch();

    /// The whole run's maps, of which the calls below take consecutive parts. The maps of one
    /// file must follow each other.
    void plan(std::vector<libmap::MapEntry> maps, bool alone);

    /// Says that the maps to come are all those of their game, so that a word which none of them
    /// has is a slip in the config.
    void set_whole_game(bool whole) { whole_game_ = whole; }

    /// Runs the maps from `first` up to `last`, each by itself.
    void run_apart(std::size_t first, std::size_t last);
    /// Runs those maps with the steps that see them together.
    void run_together(std::size_t first, std::size_t last, Result& run);
    /// Reports what was asked for and no map had, once all have been run.
    void finish(Result& run);

    const OptionUse& option_use() const { return option_use_; }

private:
    struct Item;

    std::unique_ptr<Item> begin(std::size_t index, std::size_t of);
    void load(Job& job);
    void apply_assets(Job& job) const;
    void conclude(Item& item) const;
    void encode(Item& item) const;
    void retire(std::unique_ptr<Item> done);
    void write_waiting();

    Kind kind_;
    const Steps& steps_;
    const Settings& settings_;
    Outputs& outputs_;
    Reporter& reporter_;
    std::vector<libmap::MapEntry> maps_;
    std::vector<std::string> clashes_;
    std::vector<std::unique_ptr<Item>> waiting_;  ///< For the other maps of their file.
    bool alone_ = false;
    bool whole_game_ = false;
    std::unique_ptr<libmap::WordTally> words_;  ///< Of the maps that share a config.
    Census census_;
    OptionUse option_use_;
    std::size_t retired_ = 0;
};

}  // namespace cli
