#include "tools/common/batch.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "libmap/core/parallel.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/formats/unknown_tiles.hpp"
#include "libmap/meaning/follow.hpp"
#include "tools/common/scene_output.hpp"

namespace cli {
namespace {

/// The maps' indices, with the few large ones first: begun last, one would leave the other cores
/// idle. The rest keep their order, so that little waits in memory for its turn to be written.
std::vector<std::size_t> starting_order(std::span<const libmap::MapEntry> maps, int threads) {
    std::vector<std::uintmax_t> sizes;
    for (const libmap::MapEntry& map : maps) {
        std::error_code failure;
        const auto size = std::filesystem::file_size(map.file, failure);
        sizes.push_back(failure ? 0 : size);
    }
    const auto large =
        std::accumulate(sizes.begin(), sizes.end(), std::uintmax_t{0}) / (4U * threads);
    std::vector<std::size_t> order(maps.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_partition(order.begin(), order.end(),
                          [&](std::size_t index) { return sizes[index] > large; });
    return order;
}

/// Repairs in place are kept although errors remain: nothing is passed on by that.
bool keeps_repairs(const Job& job) { return job.repaired && job.settings.in_place; }

Checked count_regions(const libmap::Scene& scene) {
    Checked checked;
    for (const libmap::Region& region : scene.regions) {
        checked.portals += region.kind == libmap::RegionKind::portal ? 1 : 0;
        checked.starts += region.kind == libmap::RegionKind::start ? 1 : 0;
        checked.spawns += region.kind == libmap::RegionKind::spawn ? 1 : 0;
    }
    return checked;
}

/// A result is of no use if the map that it was made from is gone. In place, writing finds that
/// out.
void require_same_input(const Job& job) {
    const libmap::Path& file = job.entry.file;
    if (job.input_stamp == libmap::FileStamp{} || job.input_stamp == libmap::stamp_of(file) ||
        libmap::file_holds(file, job.input.view()))
        return;
    throw libmap::Error({libmap::utf8(file)}, "it was changed during the run; run the tool again");
}

/// Whether a tool changed the scene. Its sources may be those of a thousand maps, so bytes that
/// lie at the same address are not compared.
bool differs_from(libmap::Scene before, libmap::Scene& after) {
    const auto same = [](const libmap::Source& a, const libmap::Source& b) {
        return (a.bytes.view().data() == b.bytes.view().data() &&
                a.bytes.size() == b.bytes.size()) ||
               a == b;
    };
    const auto old_sources = std::exchange(before.sources, {});
    auto sources = std::exchange(after.sources, {});
    const bool differs = before != after || !std::ranges::equal(old_sources, sources, same);
    after.sources = std::move(sources);
    return differs;
}

}  // namespace

struct Batch::Item {
    Job job;
    std::optional<libmap::Error> failure;
    std::optional<libmap::Scene> before;  ///< Kept for `--check`.
    std::vector<libmap::FileContent> files;
    std::size_t index = 0;  ///< Among the run's maps.
    bool together = false;  ///< Its output is that of all the maps of its file.
    bool passes = false;    ///< It is to be written.

    /// Runs a step unless an earlier one failed.
    template <class Step>
    void attempt(const Step& step) {
        try {
            if (!failure) step();
        } catch (const std::exception&) {
            failure = current_error();
        }
    }
};

Batch::Batch(Kind kind, const Steps& steps, const Settings& settings, Outputs& outputs,
             Reporter& reporter)
    : kind_(kind), steps_(steps), settings_(settings), outputs_(outputs), reporter_(reporter) {}

Batch::~Batch() = default;

void Batch::plan(std::vector<libmap::MapEntry> maps, bool alone) {
    maps_ = std::move(maps);
    alone_ = alone;
    clashes_ = output_clashes(maps_, settings_, kind_);
    for (const libmap::MapEntry& map : maps_) outputs_.protect({&map.file, 1});
    if (maps_.size() > 1 && wants_output(settings_, kind_) && settings_.out_dir.empty() &&
        !settings_.in_place && !(steps_.joins && steps_.joins(maps_)) &&
        !(maps_.front().file == maps_.back().file &&
          is_written_together(maps_.front(), settings_, kind_))) {
        throw libmap::Error(libmap::counted(maps_.size(), "map") +
                            " cannot go to one output; use --out-dir" +
                            (kind_ == Kind::draw ? "" : " or --in-place") +
                            (maps_.size() == 2 && settings_.output.empty()
                                 ? "; to write the first to the second, put -o before " +
                                       libmap::utf8(maps_.back().file)
                                 : ""));
    }
    if (!settings_.output.empty() && wants_output(settings_, kind_))
        outputs_.refuse_input(settings_.output);
}

void Batch::load(Job& job) {
    if (job.entry.file != "-" && !settings_.in_place)
        job.input_stamp = libmap::stamp_of(job.entry.file);
    libmap::LoadedScene loaded = libmap::load_map(job.entry, settings_.load, job.journal);
    job.input = std::move(loaded.bytes);
    job.scene = std::move(loaded.scene);
    job.format = loaded.format->name;
    outputs_.protect(job.journal.files);
    if (job.scene.cells.empty()) job.layers_without_cells = layer_names(job.scene);
    if (is_gate(kind_)) job.checked = count_regions(job.scene);
    option_use_.add(job.scene, job.format);
    if (wants_output(settings_, kind_)) job.as_loaded = libmap::AsLoaded(job.scene);
}

void Batch::apply_assets(Job& job) const {
    const bool has_art = !job.scene.tilesets.empty() || !job.scene.buildings.empty();
    const libmap::ContentBefore before(job.scene);
    const bool used = libmap::use_assets(job.scene, *settings_.assets);
    before.update(job.scene);
    if (used || !has_art || steps_.adds_art) return;
    job.findings.push_back(libmap::make_finding(
        libmap::rules::assets_unused, libmap::Place{},
        "no terrain, wall or building of the assets has the name of one in this map"));
}

std::unique_ptr<Batch::Item> Batch::begin(std::size_t index, std::size_t of) {
    auto item = std::make_unique<Item>(Item{.job = Job(settings_, outputs_), .index = index});
    item->together = is_written_together(maps_[index], settings_, kind_);
    Job& job = item->job;
    job.entry = maps_[index];
    job.alone = alone_;
    job.format = "scene";
    job.threads = std::max(1, static_cast<int>(settings_.threads / of));
    item->attempt([&] {
        if (!clashes_[index].empty()) {
            throw libmap::Error("it would be written to the same file as " + clashes_[index] +
                                "; give the two separate runs or names");
        }
        if (kind_ != Kind::generate) load(job);
        census_.add(job, is_gate(kind_));
        if (maps_.size() == 1) census_.require_layers(is_gate(kind_));
        if (is_gate(kind_)) words_->add(job.scene);
        if (of == 1)
            std::exchange(words_, std::make_unique<libmap::WordTally>())->judge(whole_game_);
        if (settings_.check) item->before = job.scene;
        if (settings_.assets && kind_ != Kind::generate) apply_assets(job);
        if (steps_.each) steps_.each(job);
    });
    return item;
}

void Batch::conclude(Item& item) const {
    Job& job = item.job;
    // The tool may have painted over the tiles that were unknown when the map was read.
    if (kind_ == Kind::transform && !item.failure &&
        std::erase_if(job.journal.findings, [](const libmap::Finding& finding) {
            return finding.rule == libmap::rules::unknown_tile.name;
        }) > 0) {
        libmap::append(job.journal.findings, libmap::find_unknown_tiles(job.scene));
    }
    job.findings.insert(job.findings.begin(), job.journal.findings.begin(),
                        job.journal.findings.end());
    job.journal.findings.clear();
    reporter_.review(job.findings, job);
    item.attempt([&] {
        require_same_input(job);
        if (steps_.finish) steps_.finish(job);
        if (item.before && differs_from(std::move(*item.before), job.scene)) {
            job.failed = true;
            job.text += libmap::printable(job.name()) + ": would change\n" + job.what_would_change;
        }
    });
    item.before.reset();
}

void Batch::encode(Item& item) const {
    Job& job = item.job;
    const bool stopped = is_gate(kind_) && reporter_.fails(job) && !keeps_repairs(job);
    item.passes = kind_ != Kind::draw && wants_output(settings_, kind_) && !job.discard &&
                  !stopped && !item.failure;
    if (item.together) return;
    if (item.passes) item.attempt([&] { item.files = encode_output(job); });
    reporter_.review(job.journal.findings, job);
    libmap::append(job.findings, std::exchange(job.journal.findings, {}));
    job.scene = {.file = job.scene.file, .name = job.scene.name};
    job.as_loaded = {};
    job.input = {};
}

void Batch::write_waiting() {
    std::vector<Job*> jobs;
    for (const auto& item : waiting_) {
        if (item->passes) jobs.push_back(&item->job);
    }
    // In place, a map that failed stays as it was. A copy would pass it on as if it were done.
    if (jobs.empty() || (jobs.size() < waiting_.size() && !settings_.in_place)) return;
    Job& first = *jobs.front();
    try {
        const auto files = encode_output_together(jobs);
        outputs_.protect(first.journal.files);
        outputs_.write(files, first.file_name(), settings_.in_place);
    } catch (const std::exception&) {
        const libmap::Error failure = current_error();
        for (const auto& item : waiting_) {
            if (item->passes) item->failure = failure;
        }
    }
    for (libmap::Finding& finding : first.journal.findings) {
        if (finding.place.file.empty()) finding.place.file = first.file_name();
    }
    reporter_.review(first.journal.findings);
    libmap::append(first.findings, std::exchange(first.journal.findings, {}));
}

void Batch::retire(std::unique_ptr<Item> done) {
    Item& item = *waiting_.emplace_back(std::move(done));
    outputs_.protect(item.job.journal.files);  // The steps may have read more than `load`.
    if (item.together) {
        const std::size_t next = item.index + 1;
        if (next < maps_.size() && maps_[next].file == item.job.entry.file) return;
        write_waiting();
    } else {
        item.attempt([&] { outputs_.write(item.files, item.job.name(), settings_.in_place); });
    }
    for (const auto& each : std::exchange(waiting_, {})) {
        reporter_.report(each->job, each->failure);
        reporter_.progress(++retired_, maps_.size());
    }
}

void Batch::run_apart(std::size_t first, std::size_t last) {
    words_ = std::make_unique<libmap::WordTally>();
    // Maps may share a companion file, which must not be replaced before all have read it.
    const bool hold = settings_.in_place &&
                      std::any_of(maps_.begin(), maps_.end(), [](const libmap::MapEntry& map) {
                          const libmap::Format* format = libmap::format_for_extension(map.file);
                          return format != nullptr && format->companions != nullptr;
                      });
    std::vector<std::unique_ptr<Item>> done(last - first);
    std::size_t next = 0;
    const auto retire_ready = [&] {
        for (; next < done.size() && done[next]; ++next) retire(std::move(done[next]));
    };
    std::mutex mutex;
    const auto order =
        starting_order(std::span(maps_).subspan(first, done.size()), settings_.threads);
    libmap::parallel_for(done.size(), settings_.threads, [&](std::size_t turn, int /*worker*/) {
        const std::size_t index = order[turn];
        auto item = begin(first + index, done.size());
        conclude(*item);
        encode(*item);
        const std::scoped_lock lock(mutex);
        done[index] = std::move(item);
        if (!hold) retire_ready();
    });
    retire_ready();
    words_->judge(whole_game_);
}

void Batch::finish(Result& run) {
    try {
        if (maps_.size() > 1) census_.require_layers(is_gate(kind_));
    } catch (const libmap::Error& failure) {
        reporter_.report_instead(failure);
    }
    if (is_gate(kind_)) libmap::append(run.findings, census_.take_unused(alone_));
}

void Batch::run_together(std::size_t first, std::size_t last, Result& run) {
    std::vector<std::unique_ptr<Item>> items(last - first);
    const auto for_all = [&](const auto& step) {
        libmap::parallel_for(items.size(), settings_.threads,
                             [&](std::size_t index, int /*worker*/) { step(index); });
    };
    std::optional<libmap::Error> failure;
    const auto together = [&](const auto& step) {
        std::vector<Job*> jobs;
        for (const auto& item : items) {
            if (!item->failure) jobs.push_back(&item->job);
        }
        try {
            if (step && !failure && !jobs.empty()) step(jobs, run);
        } catch (const std::exception&) {
            failure = current_error();
        }
    };

    words_ = std::make_unique<libmap::WordTally>();
    for_all([&](std::size_t index) { items[index] = begin(first + index, items.size()); });
    if (items.size() == maps_.size() && items.size() > 1) census_.require_layers(is_gate(kind_));
    words_->judge(whole_game_ && std::none_of(items.begin(), items.end(), [](const auto& item) {
                      return item->failure.has_value();
                  }));
    if (items.size() == maps_.size() && is_gate(kind_))
        libmap::append(run.findings, census_.take_unused(alone_));
    together(steps_.across);
    if (!failure) for_all([&](std::size_t index) { conclude(*items[index]); });
    libmap::append(run.findings, std::exchange(run.journal.findings, {}));
    reporter_.review(run.findings);
    together(steps_.end);
    if (failure) {
        for (const auto& item : items) {
            if (item->failure) reporter_.report(item->job, item->failure);
        }
        throw libmap::Error(*failure);
    }

    // A gate lets no map of a faulty world through, and each map's output depends on all the
    // others.
    const bool stopped =
        is_gate(kind_) &&
        (reporter_.fails(run) || std::any_of(items.begin(), items.end(), [&](const auto& item) {
             return reporter_.fails(item->job);
         }));
    for (const auto& item : items) {
        item->job.discard |= stopped && !keeps_repairs(item->job);
        if (!reporter_.writes_depfile()) continue;
        const auto& files = item->job.journal.files;
        run.journal.files.insert(run.journal.files.end(), files.begin(), files.end());
    }
    for_all([&](std::size_t index) { encode(*items[index]); });
    for (auto& item : items) retire(std::move(item));
}

}  // namespace cli
