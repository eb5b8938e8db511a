#include "images/svg_support.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>

#include "base/text.hpp"
#include "images/css.hpp"
#include "images/svg_drawing.hpp"

namespace pendula {
namespace {

using SvgWords = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view word, SvgWords words) {
  return std::ranges::find(words, word) != words.end();
}

bool has_any_of(std::string_view text, SvgWords words) {
  return std::ranges::any_of(
      words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

bool is_color_property(std::string_view name) {
  return is_one_of(name, {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"});
}

bool is_length_property(std::string_view name) {
  return is_one_of(name, {"x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "ry", "width", "height",
                          "stroke-width"});
}

/// Whether a shape is lost, or is in the wrong place or colour, without it.
bool is_drawn_property(std::string_view name) {
  return is_color_property(name) || is_length_property(name) ||
         is_one_of(name, {"d", "transform", "clip-path", "opacity", "fill-opacity", "stroke-opacity",
                          "stop-opacity"});
}

/// Editors leave empty text boxes behind.
bool has_content(pugi::xml_node element) {
  return !element
              .find_node([](pugi::xml_node node) {
                return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata ||
                       is_one_of(local_name(node.name()), {"img", "svg"});
              })
              .empty();
}

/// Whether a <switch> passes over it for something else, as in the files of draw.io and Illustrator.
bool has_stand_in(pugi::xml_node element) {
  return local_name(element.parent().name()) == "switch" && !element.next_sibling().empty() &&
         (!element.attribute("requiredExtensions").empty() ||
          has_any_of(element.attribute("requiredFeatures").value(), {"#Extensibility", "#TextFlow"}));
}

bool is_hidden(pugi::xml_node element) {
  if (is_one_of(local_name(element.name()), {"metadata", "title", "desc"}) || has_stand_in(element))
    return true;
  std::string display = element.attribute("display").value();
  const std::vector<CssBlock> style = read_css(element.attribute("style").value());
  for (const auto& [property, value] : style[0].declarations) {
    if (property == "display") display = value;
  }
  return display == "none";
}

class SupportCheck {
 public:
  explicit SupportCheck(const SvgText& svg) : svg_(svg) {
    for (const pugi::xml_node node : svg.nodes()) {
      std::istringstream names(lower_case(node.attribute("class").value()));
      for (std::string name; names >> name;) classes_.insert(name);
    }
  }

  void run() {
    std::set<pugi::xml_node> hidden;
    for (const pugi::xml_node node : svg_.nodes()) {
      // A style sheet holds wherever it is.
      if (local_name(node.parent().name()) == "style") {
        for (const CssBlock& rule : read_css(node.value())) check_rule(rule, node.parent());
      }
      if (node.type() != pugi::node_element) continue;
      if (hidden.contains(node.parent()) || is_hidden(node)) {
        hidden.insert(node);
      } else {
        check_element(node);
        check_own_style(node);
      }
    }
  }

 private:
  [[noreturn]] void refuse(pugi::xml_node node, const std::string& what, std::string_view remedy) const {
    throw std::runtime_error(
        fmt::format("cannot be drawn, since line {} has {}: {}, or use a PNG of the picture",
                    svg_.line_of(node), what.substr(0, 100), remedy));
  }

  void check_element(pugi::xml_node element) const {
    const std::string_view name = local_name(element.name());
    const auto refuse_as = [&](std::string_view what, std::string_view remedy) {
      refuse(element, fmt::format("{} (<{}>)", what, name), remedy);
    };
    if (name == "foreignObject" && has_content(element))
      refuse_as("HTML", "export it with plain SVG text, or with its text as paths");
    if (is_one_of(name, {"flowRoot", "textArea"}) && has_content(element))
      refuse_as("flowed text", "convert it to ordinary text or to a path");
    if (name == "textPath" && has_content(element))
      refuse_as("text along a path", "convert the text to a path");
    if (name == "altGlyph" && has_content(element))
      refuse_as("a choice of glyphs", "convert the text to a path");
    if (is_one_of(lower_case(name), {"meshgradient", "hatch", "solidcolor"}) &&
        !element.attribute("id").empty() &&
        std::ranges::any_of(SvgWords{")", "'", "\"", "&"}, [&](std::string_view end) {
          return svg_.contains(fmt::format("#{}{}", element.attribute("id").value(), end));
        }))
      refuse_as("a kind of fill", "use a plain colour, or a linear or radial gradient");
  }

  void check_own_style(pugi::xml_node element) {
    std::vector<CssDeclaration> declarations;
    for (const pugi::xml_attribute attribute : element.attributes()) {
      if (const std::string_view name = attribute.name(); name != "d" && is_drawn_property(name))
        declarations.push_back({attribute.name(), trimmed(lower_case(attribute.value()))});
    }
    const std::vector<CssBlock> style = read_css(element.attribute("style").value());
    declarations.insert(declarations.end(), style[0].declarations.begin(), style[0].declarations.end());
    // The whole picture is fitted to its place, whatever size it asks for.
    if (element.parent() == element.root())
      std::erase_if(declarations, [](const CssDeclaration& one) {
        return is_one_of(one.property, {"width", "height"});
      });
    check_values(declarations, element);
  }

  /// Whether a selector can match anything in a still picture, which has no pointer or focus. Style sheets
  /// often have rules for classes that are not in the picture.
  [[nodiscard]] bool may_match(const std::string& selector) const {
    if (has_any_of(selector, {":hover", ":focus", ":active", "::"})) return false;
    const std::string plain = selector.substr(0, selector.find_first_of("([\\"));
    for (std::size_t dot = plain.find('.'); dot != std::string::npos; dot = plain.find('.', dot + 1)) {
      if (!classes_.contains(plain.substr(dot + 1, plain.find_first_of(" .#:>+~", dot + 1) - dot - 1)))
        return false;
    }
    return true;
  }

  void check_rule(const CssBlock& rule, pugi::xml_node sheet) {
    const auto drawn = [](const CssDeclaration& one) { return is_drawn_property(one.property); };
    if (rule.heads.empty() || std::ranges::none_of(rule.declarations, drawn)) return;
    for (const std::string& head : rule.heads) {
      // Other at-rules are for animation, print, a dark theme and so on, and are rightly left out.
      const bool holds =
          head.starts_with("@layer") ||
          (head.starts_with("@media") && (!has_any_of(head, {"(", "print"}) || has_any_of(head, {"light"})));
      if (head.starts_with('@') && !holds) return;
      std::istringstream selectors(head);
      bool matches = holds;
      for (std::string one; !matches && std::getline(selectors, one, ',');) matches = may_match(one);
      if (!matches) return;
    }
    const std::string& head = rule.heads[0];
    if (rule.heads.size() > 1)
      refuse(sheet, fmt::format("a style rule inside '{}'", head), "write it as a rule of its own");
    // librsvg drops all of a rule if it does not know one of its selectors.
    if (has_any_of(head, {":is(", ":where(", ":has(", ":hover", ":focus", ":active", "::"}))
      refuse(sheet, fmt::format("the selector '{}'", head), "select by names, classes and IDs alone");
    check_values(rule.declarations, sheet);
  }

  /// What to change, or nothing if librsvg understands it.
  std::string_view remedy_for(const CssDeclaration& declaration) {
    const auto& [property, value] = declaration;
    if (has_any_of(value, {"var("})) return "write the variable's value in its place";
    if (is_color_property(property)) {
      const std::size_t bracket = value.rfind('(');
      if (bracket == std::string::npos ||
          is_one_of(std::string_view(value).substr(0, bracket), {"url", "rgb", "rgba", "hsl", "hsla"}))
        return "";
      const auto [known, is_new] = colors_.emplace(value, false);
      if (is_new) known->second = draws_anything("rect", "style", "fill:" + value);
      return known->second ? "" : "write the colour as #rrggbb";
    }
    if (has_any_of(value, {"calc("}) ||
        (is_length_property(property) &&
         has_any_of(value, {"rem", "vw", "vh", "vmin", "vmax", "min(", "max(", "clamp("})))
      return "write the length as a plain number";
    if (property == "d" && value.starts_with("path(")) return "give the path in the attribute d";
    if (property == "clip-path" && has_any_of(value, {"("}) && !value.starts_with("url("))
      return "use a <clipPath>";
    if (property == "transform" && has_any_of(value, {"3d(", "z("}))
      return "use a transform in two dimensions";
    return "";
  }

  /// A property may be given twice, once in a form that every program knows.
  void check_values(const std::vector<CssDeclaration>& declarations, pugi::xml_node node) {
    for (const CssDeclaration& one : declarations) {
      const std::string_view remedy = is_drawn_property(one.property) ? remedy_for(one) : "";
      const auto stands_in = [&](const CssDeclaration& other) {
        return other.property == one.property && remedy_for(other).empty();
      };
      if (remedy.empty() || std::ranges::any_of(declarations, stands_in) ||
          (one.property == "d" && !node.attribute("d").empty()))
        continue;
      refuse(node, fmt::format("'{}: {}'", one.property, one.value), remedy);
    }
  }

  const SvgText& svg_;
  std::set<std::string> classes_;
  /// Whether librsvg knows each.
  std::map<std::string, bool> colors_;
};

}  // namespace

void check_svg_support(const SvgText& svg) { SupportCheck(svg).run(); }

}  // namespace pendula
