#include <fmt/core.h>

#include <csetjmp>
#include <cstdio>
#include <vector>

// jpeglib.h needs <cstdio> first.
#include <jpeglib.h>
// And jerror.h needs jpeglib.h.
#include <jerror.h>

#include "libmap/core/error.hpp"
#include "libmap/image/readers.hpp"
#include "libmap/image/writers.hpp"

namespace libmap {
namespace {

/// Owns one of libjpeg's coders, and turns its way of failing, which must not return, into an
/// `Error`.
template <class Info>
class JpegCoder {
public:
    explicit JpegCoder(std::string file) : file_(std::move(file)) {
        info.err = jpeg_std_error(&errors_);
        info.client_data = &landing_;
        errors_.error_exit = [](j_common_ptr common) {
            std::longjmp(*static_cast<std::jmp_buf*>(common->client_data), 1);
        };
        errors_.emit_message = [](j_common_ptr common, int) {
            // Only warnings to libjpeg, which would paint the missing part grey.
            const int code = common->err->msg_code;
            if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE) {
                common->err->error_exit(common);
            }
        };
    }
    JpegCoder(const JpegCoder&) = delete;
    JpegCoder& operator=(const JpegCoder&) = delete;
    ~JpegCoder() { jpeg_destroy(common()); }

    /// `calls` may be left by a jump, so it must own nothing.
    template <class Calls>
    void run(const Calls& calls) {
        if (setjmp(landing_) == 0) return calls();
        if (errors_.msg_code == JWRN_JPEG_EOF) throw Error({file_}, "the file is cut off");
        char message[JMSG_LENGTH_MAX];
        errors_.format_message(common(), message);
        throw Error({file_}, fmt::format("bad JPEG picture: {}", &message[0]));
    }

    Info info{};

private:
    j_common_ptr common() { return reinterpret_cast<j_common_ptr>(&info); }

    std::string file_;
    jpeg_error_mgr errors_{};
    std::jmp_buf landing_{};
};

using JpegDecoder = JpegCoder<jpeg_decompress_struct>;

Size read_jpeg_header(JpegDecoder& jpeg, std::string_view bytes, const std::string& file) {
    jpeg.run([&] {
        jpeg_create_decompress(&jpeg.info);
        jpeg_mem_src(&jpeg.info, reinterpret_cast<const unsigned char*>(bytes.data()),
                     bytes.size());
        jpeg_read_header(&jpeg.info, TRUE);
    });
    return checked_image_size(jpeg.info.image_width, jpeg.info.image_height, file);
}

Size jpeg_size(std::string_view bytes, const std::string& file) {
    JpegDecoder jpeg(file);
    return read_jpeg_header(jpeg, bytes, file);
}

Image decode_jpeg(std::string_view bytes, const std::string& file) {
    JpegDecoder jpeg(file);
    Image image(PixelRect::of(read_jpeg_header(jpeg, bytes, file)));
    const bool inks = jpeg.info.out_color_space == JCS_CMYK;
    if (!inks) jpeg.info.out_color_space = JCS_EXT_RGBA;
    jpeg.run([&] {
        jpeg_start_decompress(&jpeg.info);
        for (int y = 0; y < image.bounds().height; ++y) {
            auto* row = reinterpret_cast<JSAMPROW>(image.row(y).data());
            jpeg_read_scanlines(&jpeg.info, &row, 1);
        }
    });
    if (!inks) return image;
    // Files hold the inks inverted, with black last.
    for (Rgba& p : image.values())
        p = {div255(p.r * p.a), div255(p.g * p.a), div255(p.b * p.a), 255};
    return image;
}

bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }

/// Gathers what libjpeg writes. It never calls the sink, whose exceptions must not cross C code.
class JpegOutput : public jpeg_destination_mgr {
public:
    JpegOutput() : jpeg_destination_mgr{} {
        init_destination = term_destination = [](j_compress_ptr) {};
        empty_output_buffer = [](j_compress_ptr info) -> boolean {
            auto& output = *static_cast<JpegOutput*>(info->dest);
            const std::size_t used = output.bytes_.size();
            output.bytes_.resize(2 * used);
            output.resume_at(used);
            return TRUE;
        };
        resume_at(0);
    }

    void flush(const ByteSink& sink) {
        sink({reinterpret_cast<const char*>(bytes_.data()), bytes_.size() - free_in_buffer});
        resume_at(0);
    }

private:
    void resume_at(std::size_t offset) {
        next_output_byte = bytes_.data() + offset;
        free_in_buffer = bytes_.size() - offset;
    }

    std::vector<JOCTET> bytes_ = std::vector<JOCTET>(1 << 16);
};

void start_jpeg(jpeg_compress_struct& info, Size size, int quality, JpegOutput& output) {
    jpeg_create_compress(&info);
    info.dest = &output;
    info.image_width = size.width;
    info.image_height = size.height;
    info.input_components = 4;
    info.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&info);
    jpeg_set_quality(&info, quality, TRUE);
    // Colour at full resolution: a map's details are a pixel or two wide.
    info.comp_info[0].h_samp_factor = info.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&info, TRUE);
}

}  // namespace

const ImageReader jpeg_reader{is_jpeg, jpeg_size, decode_jpeg};

void write_jpeg(const Bands& bands, int quality, const ByteSink& sink) {
    require_sides_within(JPEG_MAX_DIMENSION, "JPEG", bands.size);
    JpegOutput output;
    JpegCoder<jpeg_compress_struct> jpeg({});
    jpeg.run([&] { start_jpeg(jpeg.info, bands.size, quality, output); });
    std::vector<Image> flattened(bands.threads);
    const auto flatten = [&](PixelRect band, SourceRows pixels, int worker) {
        flattened[worker] = Image(PixelRect::of(band.size()));
        kernels().blend(rows_of(flattened[worker]), pixels, band.size(), 255);
    };
    for_each_band(bands, flatten, [&](int worker) {
        jpeg.run([&] {
            for (int y = 0; y < flattened[worker].bounds().height; ++y) {
                auto* row = reinterpret_cast<JSAMPROW>(flattened[worker].row(y).data());
                jpeg_write_scanlines(&jpeg.info, &row, 1);
            }
        });
        output.flush(sink);
    });
    jpeg.run([&] { jpeg_finish_compress(&jpeg.info); });
    output.flush(sink);
}

}  // namespace libmap
