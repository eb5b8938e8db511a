#pragma once

#include <numbers>
#include <string>
#include <vector>

#include "keys/facts.hpp"
#include "keys/table.hpp"
#include "scene/scene.hpp"
#include "scene/video.hpp"

// Keys that several kinds of table have.
namespace pendula {

constexpr double radians_per_degree = std::numbers::pi / 180;

/// Plain text under `text` or `label`, or a formula or markup in its place.
struct TextKeys {
  Key<std::string> plain;
  Key<std::string> tex;
  Key<std::string> markup;

  TextKeys(Section& section, const std::string& name, const std::string& help = "Its label, as plain text.");
  [[nodiscard]] Text read(const Table& table, const TextStyle& style = {}) const;
  /// The one that is given, or else the plain one.
  [[nodiscard]] const KeySpec& in_use(const Table& table) const {
    return table.has(tex) ? tex : table.has(markup) ? markup : plain;
  }
};

struct TextStyleKeys {
  enum class Weight { normal, bold };

  Section& section;
  Key<Weight> weight{
      section, "weight", "How bold its text is.", {.fallback = Weight::normal, .words = "normal bold"}};
  Key<bool> italic{section, "italic", "Whether its text is in italics.", {.fallback = false}};
  Key<double> outline{section,
                      "outline",
                      "The width of a rim round each letter.",
                      {.fallback = 0, .bounds = {0, 100}, .unit = "points"}};
  Key<Color> outline_color{
      section, "outline_color", "The colour of that rim.", {.otherwise = "the background's"}};
  Key<Color> plate{section, "plate", "The colour of a plate behind its text.", {.otherwise = "none"}};

  [[nodiscard]] TextStyle read(const Table& table, const Video& video) const;
  void describe(const TextStyle& style, Facts& facts) const;
};

[[nodiscard]] Key<double> font_size_key(Section& section, double fallback,
                                        const std::string& help = "The font size.");
[[nodiscard]] Key<Color> ink_key(Section& section);
[[nodiscard]] Key<Colormap> colormap_key(Section& section, const std::string& help,
                                         Colormap::Name fallback = Colormap::Name::spectrum);

/// `at` and `ease` of changes that must come in order and not overlap.
class ChangeOrder {
 public:
  explicit ChangeOrder(double duration) : duration_(duration) {}

  /// Returns whether the change starts before the video ends.
  bool admit(const Table& table, const KeySpec& at_key, double at, double ease);

 private:
  double duration_;
  double last_at_ = -1;
  double last_end_ = 0;
};

}  // namespace pendula
