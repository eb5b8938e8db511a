// One frame, and a contact sheet of many.
#include <fmt/format.h>

#include "app/commands.hpp"
#include "app/production.hpp"
#include "media/png.hpp"
#include "motion/diagnosis.hpp"
#include "raster/vector.hpp"

namespace pendula {
namespace {

void report_warnings(const Production& production, const Work& work) {
  for (const std::string& warning :
       production.warnings(step_warnings(production.scene, production.motion, work)))
    work.notice(warning);
}

}  // namespace

void write_frame(Scene scene, double time, const fs::path& output, bool transparent, std::ostream& out,
                 const Work& work) {
  protect_inputs(scene, output);
  const std::string extension = extension_of(output);
  if (extension != ".png" && extension != ".svg" && extension != ".pdf") {
    throw InputError(
        fmt::format("cannot tell the format of {}; a frame ends in .png, .svg or .pdf", output.string()));
  }
  const std::int64_t frame = frame_for(scene, time, "--at");
  check_writable(output);
  if (transparent) scene.video.background.alpha = 0;
  const Production production(std::move(scene), work);
  report_warnings(production, work);
  const Video& video = production.scene.video;
  write_file(output, extension == ".png"
                         ? encode_png(draw_frame(production, frame, work))
                         : draw_vectors(production.picture.at(production.scene.time_of(frame), work),
                                        video.size, video.background,
                                        extension == ".svg" ? VectorFormat::svg : VectorFormat::pdf, work));
  out << fmt::format("wrote {} ({}x{}, frame {} at {:g} s)\n", output.string(), video.size.width,
                     video.size.height, frame, video.rate.time_of(frame));
}

void write_sheet(Scene scene, Size grid, const fs::path& output, std::ostream& out, const Work& work) {
  protect_inputs(scene, output);
  if (extension_of(output) != ".png")
    throw InputError(fmt::format("cannot tell the format of {}; a sheet ends in .png", output.string()));
  check_writable(output);
  // Each picture is drawn at its own size, which is sharper than shrinking a large one.
  Size& cell = scene.video.size;
  const double shrink = std::min({1.0, 2400.0 / grid.width / cell.width, 4000.0 / grid.height / cell.height});
  cell = {std::max(2, static_cast<int>(cell.width * shrink)),
          std::max(2, static_cast<int>(cell.height * shrink))};
  const int gap = std::max(2, cell.width / 50);
  const int text_size = std::max(10, std::min(cell.width, cell.height) / 14);
  const Size pitch{cell.width + gap, cell.height + 2 * text_size};
  const Production production(std::move(scene), work);
  report_warnings(production, work);

  const Video& video = production.scene.video;
  const bool dark = production.scene.theme.dark;
  Shaper shaper("", {}, {});
  DisplayList list;
  const int count = grid.width * grid.height;
  const std::int64_t last = production.scene.frame_at(production.scene.duration);
  for (int i = 0; i < count; ++i) {
    work.progress("drawing", i, count);
    const std::int64_t frame = count > 1 ? last * i / (count - 1) : last;
    const int row = i / grid.width;
    const Box box = Box{0, 0, 1.0 * video.size.width, 1.0 * video.size.height}.moved(
        {1.0 * gap + i % grid.width * pitch.width, 1.0 * gap + row * pitch.height});
    list.push_back({Bitmap{
        std::make_shared<const Image>(draw_frame(production, frame, work.nested(work.threads))), box}});
    const Lettering time = shaper.shape(fmt::format("{:.2f} s", video.rate.time_of(frame)), {}, text_size);
    write(list, time, aligned(time, {box.center().x, box.bottom + 0.9 * text_size}, middle),
          production.scene.theme.ink);
  }
  Image sheet({gap + grid.width * pitch.width, gap + grid.height * pitch.height});
  repair(sheet, Rasterizer(sheet.size, Color::from_hex(dark ? 0x2A2A2A : 0xDDDDDD)).draw(list, work));
  write_file(output, encode_png(sheet));
  out << fmt::format("wrote {} ({}x{}, {} pictures)\n", output.string(), sheet.size.width, sheet.size.height,
                     count);
}

}  // namespace pendula
