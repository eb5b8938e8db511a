#pragma once

#include "motion/motion.hpp"
#include "shapes/display_list.hpp"
#include "typeset/shaper.hpp"

namespace pendula {

struct Moment {
  double time;  // of the video
  double sim_time;
  const Context& context;
  /// Later than `time` in all but the last of the pictures that motion blur mixes.
  double frame_time = time;
};

/// Something on screen. It adds its shapes for a moment, and gives the same ones for the same moment.
using Element = std::function<void(const Moment&, DisplayList&)>;

/// How far something has appeared.
struct Presence {
  double opacity = 1;
  /// The share of text that has been written on.
  double written = 1;
  [[nodiscard]] bool visible() const { return opacity > 0 && written > 0; }
};

/// A Timing in plain video seconds.
struct Schedule {
  Timing timing;
  [[nodiscard]] Presence at(const Moment& moment) const;
};

/// Text that stays in one place, which moving labels keep off.
struct FixedText {
  Box box;
  Schedule schedule;
};

/// What elements are built from. It lasts only while they are being built.
struct PictureBuilder {
  const Scene& scene;
  const Motion& motion;
  const Context& context;
  Shaper& shaper;
  std::vector<Diagnostic>& warnings;
  std::vector<FixedText>& fixed_texts;
  /// Pixels in a point.
  double unit = scene.video.unit();

  [[nodiscard]] Box frame() const {
    return {0, 0, 1.0 * scene.video.size.width, 1.0 * scene.video.size.height};
  }
  [[nodiscard]] Box box_of(const Place& place) const;
  [[nodiscard]] Point point_of(Vec2 shares) const {
    return {shares.x * frame().right, shares.y * frame().bottom};
  }

  /// Text of `size` points. Where it is wider than `width` pixels, it shrinks a little, then wraps, and
  /// shrinks again until it is no taller than `height`.
  [[nodiscard]] Lettering letter(const Text& text, double size, double width = INFINITY,
                                 double height = INFINITY) const;
  [[nodiscard]] Lettering letter(const std::string& text, double size, double width = INFINITY) const {
    return letter(Text{text}, size, width, 1.2 * size * unit);
  }

  /// When a pair parts, in simulated time. Warns at `where` if it never does.
  [[nodiscard]] std::optional<double> parting(const Pair& pair, const Location& where) const;
  [[nodiscard]] Schedule schedule(const Timing& timing) const;
};

/// The offset that puts a point of the text's line box, given in shares of that box, at `at`.
[[nodiscard]] Point aligned(const Lettering& text, Point at, Point anchor);
constexpr Point middle{0.5, 0.5};

void write(DisplayList& list, const Lettering& text, Point offset, const Color& color, Presence presence = {},
           const Box& clip = everywhere);

/// Appends `items` at an opacity.
void add_faded(DisplayList& list, const DisplayList& items, double opacity);

}  // namespace pendula
