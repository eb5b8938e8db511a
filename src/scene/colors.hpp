#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/color.hpp"

namespace pendula {

/// From #rgb, #rrggbb, #rrggbbaa or one of Manim's names, in any letter case.
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);
[[nodiscard]] std::vector<std::string> color_names();

enum class ThemeName { dark, light };
enum class PaletteName { manim, colorblind };

struct Theme {
  Color background;
  Color ink;
  Color rod;
  /// For axes and their numbers.
  Color faint_ink;
  std::vector<Color> palette;
  bool dark = true;

  [[nodiscard]] Color color(std::size_t index) const { return palette[index % palette.size()]; }
};

/// The theme whose ink shows better on a background.
[[nodiscard]] ThemeName theme_for(const Color& background);
[[nodiscard]] Theme make_theme(ThemeName theme, PaletteName palette);

/// Each is a straight path through Oklch, so equal steps look about equally large.
enum class Colormap { spectrum, ember, ocean };

/// The colour at `share`, from 0 to 1, along the whole map.
[[nodiscard]] Color color_at(Colormap map, double share);
/// The same along the part of the map that stands out as lines against the theme's background.
[[nodiscard]] Color line_color_at(Colormap map, double share, const Theme& theme);

}  // namespace pendula
