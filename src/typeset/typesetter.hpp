#pragma once

#include <optional>
#include <string>
#include <tuple>

#include "base/context.hpp"
#include "files/input_files.hpp"
#include "typeset/shaper.hpp"

namespace pendula {

/// A Shaper that is made only when it is first needed. It counts by its font and language in a cache's key.
class LazyShaper {
 public:
  LazyShaper(std::string family, const std::optional<InputFile>& file, Location where, std::string language);

  [[nodiscard]] Shaper& get() const;
  [[nodiscard]] auto fields() const { return std::tie(family_, file_digest_, language_); }

 private:
  std::string family_;
  std::filesystem::path file_;
  std::string file_digest_;
  Location where_;
  std::string language_;
  mutable std::optional<Shaper> shaper_;
};

/// Fits plain text or a formula into a box, in a scene's font. Results are cached, and fonts are loaded
/// only for text that is new.
class Typesetter {
 public:
  /// In pixels. Where the text is wider than `width`, it shrinks a little, then wraps, and shrinks again
  /// until it is no taller than `height`.
  struct Fit {
    double size = 0;
    double width = INFINITY;
    double height = INFINITY;
    /// The share of its size to which it shrinks before it wraps.
    double least_shrink = 0.8;
    /// Pixels in a point.
    double unit = 1;
  };

  /// Throws if the font cannot be used.
  Typesetter(std::string family, const std::optional<InputFile>& file, Location where, std::string language,
             const Context& context);

  /// Any colours in it must be in hexadecimal.
  [[nodiscard]] Lettering set(const Text& text, const Fit& fit);
  [[nodiscard]] std::vector<SelectableLine> selectable_lines(const std::string& text, const Location& where,
                                                             double size, double width) const {
    return shaper_.get().selectable_lines(text, where, size, width);
  }
  /// Those of all that it has set.
  [[nodiscard]] const Fonts& fonts() const { return fonts_; }

 private:
  LazyShaper shaper_;
  const Context& context_;
  Fonts fonts_;
};

}  // namespace pendula
