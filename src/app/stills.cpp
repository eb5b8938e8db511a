// One frame, and a contact sheet of many.
#include <fmt/format.h>

#include "app/commands.hpp"
#include "app/frame_renderer.hpp"
#include "motion/diagnosis.hpp"
#include "png/png.hpp"
#include "raster/vector.hpp"

namespace pendula {
namespace {

void report_warnings(const PreparedScene& prepared, const Context& context) {
  for (const Diagnostic& warning : prepared.warnings(step_warnings(prepared.scene, prepared.motion, context)))
    context.report(warning);
}

}  // namespace

StillResult write_frame(Scene scene, double time, const fs::path& output, bool transparent,
                        const Context& context) {
  scene.inputs->protect(output);
  const std::string extension = extension_of(output);
  if (extension != ".png" && extension != ".svg" && extension != ".pdf") {
    throw InputError({}, fmt::format("cannot tell the format of {}", output.string()),
                     "a frame ends in .png, .svg or .pdf");
  }
  const std::int64_t frame = frame_for(scene, time, "--at");
  check_writable(output);
  if (transparent) scene.video.background.alpha = 0;
  const PreparedScene prepared(std::move(scene), context);
  report_warnings(prepared, context);
  const Video& video = prepared.scene.video;
  write_file(output,
             extension == ".png"
                 ? encode_png(StillRenderer(prepared).draw(frame, context))
                 : draw_vectors(prepared.picture.at(prepared.scene.time_of(frame), context), video.size,
                                video.background, extension == ".svg" ? VectorFormat::svg : VectorFormat::pdf,
                                context));
  return {output, video.size, frame, video.rate.time_of(frame)};
}

SheetResult write_sheet(Scene scene, Size grid, const fs::path& output, const Context& context) {
  scene.inputs->protect(output);
  if (extension_of(output) != ".png")
    throw InputError({}, fmt::format("cannot tell the format of {}", output.string()),
                     "a sheet ends in .png");
  check_writable(output);
  // Each picture is drawn at its own size, which is sharper than shrinking a large one.
  Size& cell = scene.video.size;
  const double shrink = std::min({1.0, 2400.0 / grid.width / cell.width, 4000.0 / grid.height / cell.height});
  cell = {std::max(2, static_cast<int>(cell.width * shrink)),
          std::max(2, static_cast<int>(cell.height * shrink))};
  const int gap = std::max(2, cell.width / 50);
  const int text_size = std::max(10, std::min(cell.width, cell.height) / 14);
  const Size pitch{cell.width + gap, cell.height + 2 * text_size};
  const PreparedScene prepared(std::move(scene), context);
  report_warnings(prepared, context);

  const Video& video = prepared.scene.video;
  const bool dark = prepared.scene.theme.dark;
  Shaper shaper("", {}, {});
  StillRenderer renderer(prepared);
  DisplayList list;
  const int count = grid.width * grid.height;
  const std::int64_t last = prepared.scene.frame_at(prepared.scene.duration);
  for (int i = 0; i < count; ++i) {
    context.progress("drawing", i, count);
    const std::int64_t frame = count > 1 ? last * i / (count - 1) : last;
    const int row = i / grid.width;
    const Box box = Box{0, 0, 1.0 * video.size.width, 1.0 * video.size.height}.moved(
        {1.0 * gap + i % grid.width * pitch.width, 1.0 * gap + row * pitch.height});
    list.push_back({Bitmap{std::make_shared<const Image>(renderer.draw(frame, context.quiet())), box}});
    const Lettering time = shaper.shape(fmt::format("{:.2f} s", video.rate.time_of(frame)), {}, text_size);
    write(list, time, aligned(time, {box.center().x, box.bottom + 0.9 * text_size}, middle),
          prepared.scene.theme.ink);
  }
  Image sheet({gap + grid.width * pitch.width, gap + grid.height * pitch.height});
  repair(sheet, Rasterizer(sheet.size, Color::from_hex(dark ? 0x2A2A2A : 0xDDDDDD)).draw(list, context));
  write_file(output, encode_png(sheet));
  return {output, sheet.size, count};
}

}  // namespace pendula
