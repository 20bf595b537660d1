#include "libmap/image/kernels.hpp"

#include <cmath>

#include "libmap/image/resample.hpp"
#include "tests/unit/image/pictures.hpp"

using namespace libmap;

namespace {

/// Runs `make(kernels)` with the portable kernels and with the fastest, and compares.
template <class Make>
void check_kernels_agree(const Make& make) {
    CHECK(make(portable_kernels()) == make(kernels()));
}

const std::uint8_t* bytes_in(const Image& image) {
    return reinterpret_cast<const std::uint8_t*>(image.values().data());
}

void check_unfiltering(Size size, int (*filter_of_row)(int)) {
    const Image noise = test::noise(size, 5);
    std::vector<std::uint8_t> rows;
    for (int y = 0; y < size.height; ++y) {
        const std::uint8_t* row = bytes_in(noise) + 4 * y * size.width;
        rows.push_back(static_cast<std::uint8_t>(filter_of_row(y)));
        rows.insert(rows.end(), row, row + 4 * size.width);
    }
    check_kernels_agree([&](const Kernels& run) {
        Image image({0, 0, size.width + 1, size.height});
        run.unfilter_rgba(rows_of(image), rows.data(), size);
        return image;
    });
}

}  // namespace

TEST_CASE("dividing by 255 rounds to the nearest") {
    int wrong = 0;
    for (unsigned value = 0; value <= 255 * 255; ++value) {
        if (div255(value) != std::lround(value / 255.0)) ++wrong;
    }
    CHECK(wrong == 0);
}

TEST_CASE("vector and portable kernels give the same bytes at every width") {
    for (int width = 1; width <= 43; ++width) {
        CAPTURE(width);
        const Size size{width, 3};
        const Image source = test::noise(size, width);
        const Image other = test::noise({width + 2, 3}, 100 + width);
        const auto changed = [&](auto change) {
            check_kernels_agree([&](const Kernels& run) {
                Image image = other;
                change(run, image);
                return image;
            });
        };
        changed([&](auto& run, Image& to) { run.copy(rows_of(to), rows_of(source), size); });
        changed([&](auto& run, Image& to) { run.blend(rows_of(to), rows_of(source), size, 255); });
        changed([&](auto& run, Image& to) { run.blend(rows_of(to), rows_of(source), size, 77); });
        changed([&](auto& run, Image& to) { run.unpremultiply(to.values().data(), 3 * width); });
        const auto bytes = [](Image& image) { return reinterpret_cast<std::uint8_t*>(&image[{}]); };
        changed([&](auto& run, Image& to) { run.pack_rgb(bytes(to), &source[{}], width); });
        check_unfiltering({width, 19}, [](int y) { return (y * y + y / 3) % 5; });
        for (const int side : {2, 4, 8}) {
            const Image large = test::noise({side * width, side * 3}, side);
            changed([&](auto& run, Image& to) {
                run.average_squares(rows_of(to), rows_of(large), size, side);
            });
        }
    }
}

TEST_CASE("columns are weighed alike for every number of taps") {
    const Image source = test::noise({30, 3}, 7);
    const Size size{12, 3};
    for (const int span : {1, 3, 4, 8, 12}) {
        std::vector<int> starts;
        std::vector<std::int16_t> weights(span * size.width, 1000);
        for (int x = 0; x < size.width; ++x) {
            starts.push_back(3 * x / 2);
            weights[x * span + x % span] = static_cast<std::int16_t>(17'384 - 1000 * span);
        }
        check_kernels_agree([&](const Kernels& run) {
            Image result(PixelRect::of(size));
            run.weigh_columns(rows_of(result), rows_of(source), size, starts.data(), weights.data(),
                              span);
            return result;
        });
    }
}

TEST_CASE("rows are weighed alike however the weight is shared among them and among calls") {
    const Image source = test::noise({24, 7}, 3);
    using Weights = std::vector<std::int16_t>;
    for (const Weights& weights : {Weights{256}, Weights{0, 256}, Weights{256, 0, 0},
                                   Weights{1, 255}, Weights{9, 50, 0, 90, 33, 73, 1}}) {
        const int height = static_cast<int>(weights.size());
        for (int first = 0; first < height; ++first) {
            check_kernels_agree([&](const Kernels& run) {
                std::vector<std::uint16_t> sums(4 * 24);
                std::vector<Rgba> result(24);
                if (first > 0)
                    run.weigh_rows(nullptr, sums.data(), rows_of(source), {19, first},
                                   weights.data(), false);
                run.weigh_rows(result.data(), sums.data(), rows_of(source).from({0, first}),
                               {19, height - first}, &weights[first], first > 0);
                return result;
            });
        }
    }
}

TEST_CASE("squares that are averaged in one step give the rounded mean") {
    for (const int side : {2, 4, 8}) {
        for (const Size size : {Size{4, 4}, Size{11, 3}}) {
            const Image source = test::noise({side * size.width, side * size.height}, side);
            Image found(PixelRect::of(size));
            Resampler({0, 1.0 * side}, {0, 1.0 * side}, found.bounds())
                .resize(rows_of(source), rows_of(found));
            for (const PixelPos at : found.bounds()) {
                for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b, &Rgba::a}) {
                    int sum = side * side / 2;
                    for (const PixelPos from : PixelRect{at.x * side, at.y * side, side, side})
                        sum += source[from].*channel;
                    REQUIRE(found[at].*channel == sum / (side * side));
                }
            }
        }
    }
}

TEST_CASE("a strip of which only the changed columns are taken in gives the same pixels") {
    for (const double step : {0.7, 1.0, 2.3, 3.9, 11.0}) {
        const PixelRect part{3, 0, 21, 1};
        Resampler piecemeal({-5.5, step}, {0, 3}, part);
        Resampler at_once = piecemeal;
        const PixelRect source = piecemeal.source();
        Image strip = test::noise(source.size(), 1);
        const Image changes = test::noise(source.size(), 2);
        piecemeal.narrow(rows_of(strip), 3, source.x, source.right());
        for (int x = 0; x < source.width; ++x) {
            for (int y = 0; y < 3; ++y) strip[{x, y}] = changes[{x, y}];
            piecemeal.narrow(rows_of(strip), 3, source.x + x, source.x + x + 1);
            Image found(PixelRect::of(part.size()));
            Image wanted = found;
            piecemeal.feed(0, rows_of(found));
            at_once.resize(rows_of(strip), rows_of(wanted));
            REQUIRE(found == wanted);
        }
    }
}

TEST_CASE("the vector Paeth predictor agrees on a million random neighbourhoods") {
    check_unfiltering({1024, 256}, [](int) { return 4; });
}

TEST_CASE("one pixel decides whether a rectangle is clear or opaque") {
    for (const Kernels* run : {&portable_kernels(), &kernels()}) {
        for (const std::uint8_t alpha : {0, 255}) {
            Image image({0, 0, 12, 2}, {9, 9, 9, alpha});
            image[{11, 1}].a = 128;
            CHECK(run->coverage(rows_of(image), {12, 2}) == Coverage::partial);
            CHECK(run->coverage(rows_of(image), {11, 2}) ==
                  (alpha == 0 ? Coverage::clear : Coverage::opaque));
        }
    }
}

TEST_CASE("resampling is the area average, however the source is cut into strips") {
    const Image source = test::noise({37, 29}, 1);
    for (const Size size : {Size{5, 4}, Size{16, 13}, Size{1, 1}, Size{50, 70}}) {
        const double step_x = 37.0 / size.width;
        const double step_y = 29.0 / size.height;
        Image result(PixelRect::of(size));
        Resampler resampler({0, step_x}, {0, step_y}, result.bounds());
        REQUIRE(resampler.source() == source.bounds());
        for (int top = 0; top < 29; top += 3) {
            resampler.narrow(rows_of(source).from({0, top}), std::min(3, 29 - top), 0, 37);
            resampler.feed(top, rows_of(result));
        }
        const auto share = [](int from, int to, double step) {
            return std::max(0.0, std::min(from + 1.0, (to + 1) * step) -
                                     std::max(1.0 * from, to * step)) /
                   step;
        };
        double worst = 0;
        for (const PixelPos to : intersect(result.bounds(), {0, 0, 16, 13})) {
            double green = 0;
            for (const PixelPos from : source.bounds()) {
                green += source[from].g * share(from.x, to.x, step_x) * share(from.y, to.y, step_y);
            }
            worst = std::max(worst, std::abs(green - result[to].g));
        }
        CHECK(worst < 1.2);
    }
}
