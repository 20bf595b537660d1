#include "libmap/report/html_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "libmap/core/base64.hpp"
#include "libmap/core/parallel.hpp"
#include "libmap/core/text.hpp"
#include "libmap/image/codec.hpp"
#include "libmap/image/writers.hpp"
#include "libmap/report/finding_ids.hpp"
#include "libmap/report/web_files.hpp"
#include "libmap/scene/map_path.hpp"

namespace libmap {
namespace {

/// A map's picture, which the page holds once and shows in every close-up.
struct PagePicture {
    std::size_t number = 0;
    std::string name;
    View view;
    std::string url;
};

/// Plain cells are smallest as PNG, and art as JPEG.
std::string data_url(const Image& image) {
    constexpr int quality = 85;
    const std::string png = encode_png(image);
    std::string jpeg;
    write_jpeg(bands_of(image), quality, [&](std::string_view bytes) { jpeg += bytes; });
    return png.size() < 2 * jpeg.size() ? "data:image/png;base64," + encode_base64(png)
                                        : "data:image/jpeg;base64," + encode_base64(jpeg);
}

bool needs_picture(const MapFindings& map) {
    return !map.scene->bounds.empty() && (!map.own.empty() || !map.landings.empty());
}

/// The more maps there are, the smaller each is drawn, so that a browser can still open the page.
std::vector<std::optional<PagePicture>> draw_page_pictures(std::span<const MapFindings> maps,
                                                           int threads) {
    constexpr double pixels_in_all = 40e6;
    const auto count =
        std::max<std::ptrdiff_t>(std::count_if(maps.begin(), maps.end(), needs_picture), 1);
    const int most = std::clamp(static_cast<int>(std::sqrt(pixels_in_all / count)), 256, 1536);
    std::vector<std::optional<PagePicture>> pictures(maps.size());
    parallel_for(maps.size(), threads, [&](std::size_t i, int) {
        if (!needs_picture(maps[i])) return;
        const Scene& scene = *maps[i].scene;
        const Canvas canvas =
            draw_backdrop(maps[i], findings_picture_size(scene, most), count == 1 ? threads : 1);
        pictures[i] = {i, short_name(scene), canvas.view, data_url(canvas.image)};
    });
    return pictures;
}

std::string svg_ring(PixelPoint centre, double radius) {
    return fmt::format(R"(<circle class="ring" cx="{:.1f}" cy="{:.1f}" r="{:.1f}"/>)", centre.x,
                       centre.y, radius);
}

std::string svg_cell(const View& view, CellPos cell, std::string_view style) {
    std::string points;
    for (const PixelPoint corner : view.corners_of(cell)) {
        points += fmt::format("{:.1f},{:.1f} ", corner.x, corner.y);
    }
    return fmt::format(R"(<polygon class="{}" points="{}"/>)", style, points);
}

std::string close_up(const PagePicture& picture, CellPos cell, std::span<const CellPos> marks) {
    constexpr double cells_across = 17;
    constexpr std::size_t most_marks = 16;
    const View& view = picture.view;
    const PixelPoint centre = view.centre_of(cell);
    // For a cell far outside, the view widens until the map's edge is in it.
    const PixelPoint outside = centre - point_in_sight(view, cell);
    const double side =
        cells_across * view.cell_size() + 3 * std::max(std::abs(outside.x), std::abs(outside.y));
    std::string marked;
    for (const CellPos mark : marks.first(std::min(marks.size(), most_marks))) {
        marked += svg_cell(view, mark, "mark");
    }
    return fmt::format(
        R"(<figure><svg viewBox="{:.1f} {:.1f} {:.1f} {:.1f}"><use href="#map{}"/>{}{}{}</svg>)"
        "<figcaption>{} {}</figcaption></figure>",
        centre.x - side / 2, centre.y - side / 2, side, side, picture.number, marked,
        svg_cell(view, cell, "cell"), svg_ring(centre, side / 9), escape_markup(picture.name),
        to_string(cell));
}

class HtmlPage {
public:
    HtmlPage(const HtmlReport& report, int threads)
        : report_(report), pictures_(draw_page_pictures(report.maps, threads)) {
        for (std::size_t i = 0; i < report.maps.size(); ++i) {
            if (pictures_[i]) by_file_.emplace(map_path(*report.maps[i].scene), &*pictures_[i]);
            count(report.maps[i].own);
        }
        count(report.general);
    }

    std::string write() && {
        constexpr std::size_t many = 500;  // Past this, cards are laid out only when in sight.
        const std::size_t total = by_severity_[0] + by_severity_[1] + by_severity_[2];
        out_ = fmt::format(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>{}</title>\n<style>{}</style>\n",
            escape_markup(report_.title), web_files().at("report.css"));
        add_header();
        out_ += total > many ? "<main class=\"many\">\n" : "<main>\n";
        add_pictures();
        if (total == 0) out_ += "<p>No findings.</p>\n";
        out_ +=
            "<p id=\"nothing\" role=\"status\" hidden>No finding matches.</p>\n"
            "<p id=\"gone\" hidden>This report has no such finding. It may have been fixed.</p>\n";
        add_section("The world", "", report_.general, nullptr);
        for (std::size_t i = 0; i < report_.maps.size(); ++i) {
            const std::string file = map_path(*report_.maps[i].scene);
            add_section(file.empty() ? "The map" : file, short_name(*report_.maps[i].scene),
                        report_.maps[i].own, pictures_[i] ? &*pictures_[i] : nullptr);
        }
        add_rules();
        out_ += fmt::format("</main>\n<script>{}</script>\n</html>\n", web_files().at("report.js"));
        return std::move(out_);
    }

private:
    void count(std::span<const Finding> findings) {
        for (const Finding& finding : findings) {
            ++by_rule_[finding.rule];
            ++by_severity_.at(static_cast<std::size_t>(finding.severity));
        }
    }

    void add_header() {
        out_ += fmt::format("<header><h1>{}</h1><span>{}</span>\n", escape_markup(report_.title),
                            counted(report_.maps.size(), "map"));
        for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
            out_ += fmt::format(
                "<label class=\"{0}\"><input type=\"checkbox\" value=\"{0}\" autocomplete=\"off\" "
                "checked> "
                "{1}</label>\n",
                name_of(severity),
                counted(by_severity_.at(static_cast<std::size_t>(severity)), name_of(severity)));
        }
        out_ += R"(<select id="rule" aria-label="Rule" autocomplete="off">)"
                R"(<option value="">all rules</option>)";
        for (const auto& [rule, count] : by_rule_) {
            out_ += fmt::format(R"(<option value="{0}">{0} ({1})</option>)", escape_markup(rule),
                                count);
        }
        out_ +=
            "</select>\n<input id=\"words\" type=\"search\" placeholder=\"Search\" "
            "aria-label=\"Search\" autocomplete=\"off\"></header>\n";
    }

    void add_pictures() {
        out_ += "<svg width=\"0\" height=\"0\" style=\"position:absolute\"><defs>\n";
        for (const auto& picture : pictures_) {
            if (!picture) continue;
            out_ += fmt::format(
                "<image id=\"map{}\" width=\"{}\" height=\"{}\" "
                "href=\"{}\"/>\n",
                picture->number, picture->view.size.width, picture->view.size.height, picture->url);
        }
        out_ += "</defs></svg>\n";
    }

    void add_section(const std::string& title, const std::string& map_name,
                     std::span<const Finding> findings, const PagePicture* picture) {
        if (findings.empty()) return;
        out_ += fmt::format("<section><h2>{}</h2><div class=\"map\">\n", escape_markup(title));
        std::vector<std::string> ids;
        for (const Finding& finding : findings) ids.push_back(ids_.next(finding, map_name));
        if (picture != nullptr) add_overview(*picture, findings, ids);
        out_ += "<div>\n";
        for (std::size_t i = 0; i < findings.size(); ++i)
            add_card(findings[i], ids[i], title, picture);
        out_ += "</div></div></section>\n";
    }

    /// The findings on one cell share a ring, which counts them.
    void add_overview(const PagePicture& picture, std::span<const Finding> findings,
                      std::span<const std::string> ids) {
        const Size size = picture.view.size;
        const double radius = std::max(size.width, size.height) / 60.0;
        out_ += fmt::format(R"(<svg class="overview" viewBox="0 0 {} {}"><use href="#map{}"/>)",
                            size.width, size.height, picture.number);
        std::map<CellPos, std::vector<std::size_t>> by_cell;
        for (std::size_t i = 0; i < findings.size(); ++i) {
            if (const auto cell = own_cell(findings[i])) by_cell[*cell].push_back(i);
        }
        std::multimap<Severity, std::string> worst_last;
        for (auto& [cell, here] : by_cell) {
            std::stable_sort(here.begin(), here.end(), [&](std::size_t a, std::size_t b) {
                return findings[a].severity > findings[b].severity;
            });
            std::vector<std::string> cards;
            std::vector<std::string> messages;
            for (const std::size_t i : here) {
                cards.push_back(ids[i]);
                messages.push_back(escape_markup(findings[i].message));
            }
            const Severity worst = findings[here.front()].severity;
            const PixelPoint centre = point_in_sight(picture.view, cell);
            worst_last.emplace(
                worst,
                fmt::format(R"(<a class="{}" href="#{}" data-cards="{}"><title>{}</title>{})"
                            R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}">{}</text></a>)",
                            name_of(worst), cards.front(), join(cards, " "), join(messages, "\n"),
                            svg_ring(centre, radius), centre.x, centre.y, 1.4 * radius,
                            here.size() > 1 ? std::to_string(here.size()) : ""));
        }
        for (const auto& [severity, ring] : worst_last) out_ += '\n' + ring;
        out_ += "</svg>\n";
    }

    void add_card(const Finding& finding, const std::string& id, const std::string& map_file,
                  const PagePicture* picture) {
        out_ += fmt::format(
            R"(<article id="{0}" class="{1}" data-rule="{2}"><div><p><span class="severity">{1})"
            R"(</span> <a href="#rule-{2}">{2}</a></p><p>{3}</p><p class="where">{4} )"
            R"(<a href="#{0}" title="A link to this finding">#</a></p>)",
            id, name_of(finding.severity), escape_markup(finding.rule),
            escape_markup(finding.message), escape_markup(describe_place(finding, map_file)));
        if (!finding.help.empty()) {
            out_ += fmt::format(R"(<p class="help">Help: {}</p>)", escape_markup(finding.help));
        }
        out_ += "</div>";
        if (const auto cell = own_cell(finding); cell && picture != nullptr) {
            const std::span marks(finding.marks);
            out_ += close_up(*picture, *cell, finding.landing_map.empty() ? marks : marks.first(0));
        }
        if (const auto target = by_file_.find(finding.landing_map);
            !finding.landing_map.empty() && finding.cell && target != by_file_.end()) {
            out_ += close_up(*target->second, *finding.cell, {});
        }
        out_ += "</article>\n";
    }

    void add_rules() {
        if (by_rule_.empty()) return;
        out_ += "<h2>Why these matter</h2>\n<dl>\n";
        for (const Rule* rule : report_.rules) {
            if (!by_rule_.contains(rule->name)) continue;
            out_ += fmt::format("<dt id=\"rule-{0}\">{0}</dt><dd>{1} {2}</dd>\n", rule->name,
                                escape_markup(rule->summary), escape_markup(rule->why));
        }
        out_ += "</dl>\n";
    }

    const HtmlReport& report_;
    std::vector<std::optional<PagePicture>> pictures_;
    std::map<std::string, const PagePicture*> by_file_;
    std::map<std::string_view, std::size_t> by_rule_;
    std::array<std::size_t, 3> by_severity_{};
    FindingIds ids_;
    std::string out_;
};

}  // namespace

std::string write_html_report(const HtmlReport& report, int threads) {
    return HtmlPage(report, threads).write();
}

}  // namespace libmap
