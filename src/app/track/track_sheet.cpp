#include "app/track/track_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "footage/frame_pixels.hpp"
#include "picture/writing.hpp"
#include "raster/rasterizer.hpp"
#include "typeset/typesetter.hpp"

namespace pendula {
namespace {

constexpr int close_ups = 12;
constexpr int per_line = 6;
constexpr double tile = 256;
constexpr double margin = 10;
constexpr double text_line = 34;
constexpr double sheet_width = margin + per_line * (tile + margin);
constexpr Color lost_color = Color::from_hex(0xFF5A4E);
constexpr Color text_color = Color::from_hex(0xEEEEEE);

Color color_of_bob(std::size_t bob) {
  constexpr std::array colors{0x3DF5FFU, 0xFFE14DU, 0xFF7AF0U, 0x7DFF6BU};
  return Color::from_hex(colors[bob % colors.size()]);
}

class SheetPainter {
 public:
  SheetPainter(const Footage& footage, const Tracks& tracks, const Context& context)
      : footage_(footage), tracks_(tracks), context_(context) {}

  void add_overview(const AVFrame& frame) {
    const double scale = std::min((sheet_width - 2 * margin) / whole_.right, 720 / whole_.bottom);
    const Box box = Box{0, 0, scale * whole_.right, scale * whole_.bottom}
                        .moved({(sheet_width - scale * whole_.right) / 2, top_})
                        .rounded();
    const Transform to_sheet = add_picture(frame, box, {{}, scale});
    for (std::size_t bob = 0; bob < tracks_.radii.size(); ++bob) {
      Path dots;
      for (const Point mark : tracks_.marks_of(bob)) dots.circle(to_sheet(mark), 1.3);
      list_.push_back(filled(dots, color_of_bob(bob), box));
    }
    top_ = box.bottom;
    add_label("every mark, over the first frame", sheet_width / 2, text_color);
    top_ += text_line;
  }

  /// A wrong mark stands out from the wave.
  void add_wave(std::size_t bob) {
    const Box box{margin, top_, sheet_width - margin, top_ + 130};
    Box reach;
    for (const Point mark : tracks_.marks_of(bob)) reach.include(mark);
    const auto x_of = [&](std::size_t row) {
      return box.left + box.width() * tracks_.rows[row].time / tracks_.rows.back().time;
    };
    list_.push_back(filled(Path().rectangle(box), Color::from_hex(0x181818)));
    for (const auto& [first, end] : tracks_.gaps_of(bob))
      list_.push_back(filled(Path().rectangle({x_of(first) - 1, box.top, x_of(end - 1) + 1, box.bottom}),
                             lost_color.faded(0.6)));
    Path dots;
    for (std::size_t row = 0; row < tracks_.rows.size(); ++row) {
      if (const std::optional<Point>& mark = tracks_.rows[row].marks[bob])
        dots.circle({x_of(row),
                     std::lerp(box.bottom - 6, box.top + 6, (mark->x - reach.left) / (reach.width() + 1e-9))},
                    1.4);
    }
    list_.push_back(filled(dots, color_of_bob(bob)));
    top_ = box.bottom;
    add_label(fmt::format("x{} from 0 to {:.1f} s, with any gaps in red", bob + 1, tracks_.rows.back().time),
              sheet_width / 2, text_color);
    top_ += text_line;
  }

  /// Where the bob was lost, it shows the place where it was last seen.
  void add_close_up(const AVFrame& frame, std::size_t row, std::size_t bob, int column) {
    const std::optional<Point>& mark = tracks_.rows[row].marks[bob];
    Point center = tracks_.marks_of(bob).front();
    for (std::size_t i = 0; i <= row; ++i) center = tracks_.rows[i].marks[bob].value_or(center);
    const double radius = tracks_.radii[bob];
    const double scale = tile / (mark ? 3 * radius + 30 : 10 * radius + 100);
    const Box box = Box{0, 0, tile, tile}.moved({margin + column * (tile + margin), top_});
    add_picture(frame, box, {Point{tile / 2, tile / 2} - scale * center, scale});
    if (mark) {
      const Point at = box.center();
      const Path sight = Path()
                             .circle(at, scale * radius)
                             .segment(at - Point{6, 0}, at + Point{6, 0})
                             .segment(at - Point{0, 6}, at + Point{0, 6});
      list_.push_back(stroked(sight, 3.2, Color{}.faded(0.5)));
      list_.push_back(stroked(sight, 1.4, color_of_bob(bob)));
    }
    const double top = std::exchange(top_, box.bottom);
    add_label(fmt::format("{:.2f} s{}", tracks_.rows[row].time, mark ? "" : ", lost"), box.center().x,
              mark ? text_color : lost_color);
    top_ = column + 1 < per_line ? top : top_ + text_line;
  }

  [[nodiscard]] Image finish() const {
    Image sheet({static_cast<int>(sheet_width), static_cast<int>(top_)});
    repair(sheet, Rasterizer(sheet.size, Color::from_hex(0x2A2A2A)).draw(list_, context_));
    return sheet;
  }

 private:
  Transform add_picture(const AVFrame& frame, const Box& box, const Transform& to_box) {
    context_.check();
    const Size size{static_cast<int>(box.width()), static_cast<int>(box.height())};
    list_.push_back({Bitmap{std::make_shared<const Image>(
                                picture_of(footage_, frame, whole_, Affine::of(to_box), size, context_)),
                            box}});
    return {to_box.offset + Point{box.left, box.top}, to_box.scale};
  }

  void add_label(const std::string& words, double x, const Color& color) {
    const Lettering label = typesetter_.set({words}, {20});
    write(list_, label, aligned(label, {x, top_ + 0.45 * text_line}, middle), color);
  }

  const Footage& footage_;
  const Tracks& tracks_;
  const Context& context_;
  const Box whole_{0, 0, 1.0 * footage_.size.width, 1.0 * footage_.size.height};
  Typesetter typesetter_{"", std::nullopt, {}, "en", context_};
  DisplayList list_;
  double top_ = margin;
};

}  // namespace

TrackSheet::TrackSheet(const Footage& footage) : footage_(footage) {
  // Uneven, so that they do not keep time with the swing.
  for (int i = 0; i < close_ups; ++i) {
    const double share = (i + 0.7 * std::fmod(i * std::numbers::phi, 1.0)) / close_ups;
    frames_[static_cast<std::size_t>(share * static_cast<double>(footage.frames.size()))];
  }
}

void TrackSheet::see(std::size_t number, const DecodedFrame& frame) {
  if (const auto wanted = frames_.find(number); wanted != frames_.end()) wanted->second = frame;
}

Image TrackSheet::draw(const Tracks& tracks, const Context& context) const {
  FootageReader reader(footage_, context.threads);
  SheetPainter painter(footage_, tracks, context);
  painter.add_overview(*frames_.at(0));
  const std::vector<std::pair<std::size_t, DecodedFrame>> kept(frames_.begin(), frames_.end());
  const std::size_t count = tracks.radii.size() == 1 ? close_ups : per_line;
  for (std::size_t bob = 0; bob < tracks.radii.size(); ++bob) {
    painter.add_wave(bob);
    // The starts of the longest gaps take the places of the last pictures.
    std::vector<Tracks::Gap> gaps = tracks.gaps_of(bob);
    std::ranges::stable_sort(gaps, std::greater(),
                             [](const Tracks::Gap& gap) { return gap.end - gap.first; });
    gaps.resize(std::min(gaps.size(), count / 4));
    const std::size_t usual = count - gaps.size();
    for (std::size_t i = 0; i < count; ++i) {
      const int column = static_cast<int>(i % per_line);
      if (i >= usual) {
        const std::size_t row = gaps[i - usual].first;
        painter.add_close_up(*reader.at(tracks.rows[row].frame, context), row, bob, column);
        continue;
      }
      const auto& [number, frame] = kept[i * (kept.size() - 1) / (usual - 1)];
      const auto after = std::ranges::upper_bound(tracks.rows, number, {}, &Tracks::Row::frame);
      painter.add_close_up(*frame, after - tracks.rows.begin() - 1, bob, column);
    }
  }
  return painter.finish();
}

}  // namespace pendula
