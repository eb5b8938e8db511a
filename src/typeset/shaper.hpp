#pragma once

#include <cmath>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "shapes/selectable_line.hpp"
#include "typeset/lettering.hpp"

namespace pendula {

/// The digest of each font's file, by the font's name.
using Fonts = std::map<std::string, std::string>;

/// How to set a piece of text.
struct Face {
  /// All but the scene's are Latin Modern's, which match TeX's own fonts.
  enum class Family { scene, roman, sans, mono };
  Family family = Family::scene;
  bool bold = false;
  bool italic = false;
  /// The text around it is Japanese.
  bool japanese = false;
  Alignment alignment = Alignment::center;
  /// If the text is markup, the points that its font size stands for.
  std::optional<double> markup_points;
};

/// Turns plain text into outlines with Pango. Outlines, unlike rendered glyphs, owe nothing to hinting.
class Shaper {
 public:
  /// With neither a family nor a file, the font is Latin Modern Roman.
  Shaper(const std::string& family, const std::filesystem::path& file, const Location& where,
         const std::string& language = "en");
  ~Shaper();

  /// Lines longer than `width` wrap. Throws for a character that no font has.
  [[nodiscard]] Lettering shape(const std::string& text, const Location& where, double size,
                                double width = INFINITY, const Face& face = {});

  /// Plain text in lines of at most `width`.
  [[nodiscard]] std::vector<SelectableLine> selectable_lines(const std::string& text, const Location& where,
                                                             double size, double width);

  /// Those that have been used.
  [[nodiscard]] const Fonts& fonts() const { return fonts_; }
  void forget_fonts() { fonts_.clear(); }

 private:
  struct Handles;
  class Spares;
  struct Paragraph;

  [[nodiscard]] Paragraph lay_out(const std::string& text, const Location& where, double size, double width,
                                  const Face& face) const;

  std::unique_ptr<Handles> handles_;
  std::string family_;
  std::filesystem::path file_;
  Location where_;
  bool japanese_;
  Fonts fonts_;
};

[[nodiscard]] std::string pango_version_text();

}  // namespace pendula
