#include "reading/pendulum/look_keys.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include "base/text.hpp"
#include "elements/map.hpp"
#include "keys/common_keys.hpp"
#include "keys/names.hpp"
#include "keys/quantity_names.hpp"

namespace pendula {
namespace {

constexpr Bounds any_points{0, 1000};

struct StyleKeys {
  enum class Part { pivot, rods, bobs, trail };

  Section section{"style", "`[style]` and `[pendulum.style]`"};
  Key<std::vector<Part>> hide{
      section, "hide", "Parts that are not drawn.", {.otherwise = "none", .words = "pivot rods bobs trail"}};
  Key<double> pivot_radius{section,
                           "pivot_radius",
                           "The radius of the pivot.",
                           {.fallback = 10.8, .bounds = any_points, .unit = "points"}};
  Key<Color> pivot_color{
      section, "pivot_color", "The colour of the pivot.", {.otherwise = "the theme's ink"}};
  Key<double> rod_width{section,
                        "rod_width",
                        "The width of the rods. Uniform rods, sweeps and ensembles have their own defaults.",
                        {.fallback = 4.05, .bounds = any_points, .unit = "points"}};
  Key<Color> rod_color{
      section,
      "rod_color",
      "The colour of the rods. In a sweep or ensemble, and for uniform rods, the bobs' by default.",
      {.otherwise = "gray"}};
  Key<double> bob_radius{section,
                         "bob_radius",
                         "The radius of the bobs. Smaller by default in a sweep or ensemble.",
                         {.fallback = 10.8, .bounds = any_points, .unit = "points"}};

  Key<double> scale{section,
                    "scale",
                    "Multiplies the default sizes of rods, bobs and trails.",
                    {.fallback = 1, .bounds = {0.1, 10}}};
  Key<double> glow{section,
                   "glow",
                   "The light that bobs, trails and crowds spread, on a dark background.",
                   {.fallback = 0, .bounds = any_share}};
  Key<double> shading{
      section, "shading", "How much the bobs look like spheres.", {.fallback = 0, .bounds = any_share}};
  Key<bool> size_by_mass{
      section,
      "size_by_mass",
      "Whether a bob's volume is in proportion to its mass. The heaviest then has the `bob_radius`.",
      {.fallback = false}};
  Key<int> strobe{section,
                  "strobe",
                  "How many fading copies of the pendulum stay at past times.",
                  {.fallback = 0, .bounds = {0, 100}}};
  Key<double> strobe_interval{section,
                              "strobe_interval",
                              "The simulated time between those copies.",
                              {.fallback = 0.1, .bounds = {1e-4, limits::seconds}, .unit = "s"}};
  Key<double> strobe_opacity{
      section, "strobe_opacity", "The opacity of the newest copy.", {.fallback = 0.5, .bounds = any_share}};

  void read(const Table& table, Style& style) const {
    if (const auto hidden = table.given(hide)) {
      const auto shown = [&](Part part) { return std::ranges::count(*hidden, part) == 0; };
      style.show_pivot = shown(Part::pivot);
      style.show_rods = shown(Part::rods);
      style.show_bobs = shown(Part::bobs);
      style.show_trail = shown(Part::trail);
    }
    style.pivot_radius = table.given(pivot_radius).value_or(style.pivot_radius);
    style.pivot_color = table.given(pivot_color).value_or(style.pivot_color);
    style.rod_width = table.given(rod_width).value_or(style.rod_width);
    if (const auto color = table.given(rod_color)) style.rod_color = color;
    style.bob_radius = table.given(bob_radius).value_or(style.bob_radius);
    style.glow = table.given(glow).value_or(style.glow);
    style.shading = table.given(shading).value_or(style.shading);
    style.size_by_mass = table.given(size_by_mass).value_or(style.size_by_mass);
    style.strobe = table.given(strobe).value_or(style.strobe);
    style.strobe_interval = table.given(strobe_interval).value_or(style.strobe_interval);
    style.strobe_opacity = table.given(strobe_opacity).value_or(style.strobe_opacity);
  }
};

struct TrailKeys {
  Section section{"trail", "`[trail]` and `[pendulum.trail]`"};
  Key<std::vector<int>> bobs{section,
                             "bobs",
                             "The bobs that leave a trail, counted from 1.",
                             {.otherwise = "the last", .bounds = {1, limits::links}}};
  Key<double> opacity{section,
                      "opacity",
                      "The opacity of the trail where it leaves the bob.",
                      {.fallback = 0.8, .bounds = any_share}};
  Key<double> width{section,
                    "width",
                    "The width of the line. Thinner by default in a sweep or ensemble.",
                    {.fallback = 4.05, .bounds = {positive.low, 200}, .unit = "points"}};
  Key<double> fade{section,
                   "fade",
                   "How long a point of the trail takes to fade away, in simulated time.",
                   {.fallback = 3, .bounds = positive, .unit = "s", .words = "never"}};
  Key<Color> color{section, "color", "The colour of the line.", {.otherwise = "its bob's"}};
  Key<std::string> color_by{section,
                            "color_by",
                            "`age`, a quantity or an expression of them, which its colours then show.",
                            {.rival = "color", .refers = Refers::quantity}};
  Key<Colormap> colormap = colormap_key(
      section, "The colours of `color_by`, from low to high, or from old to new.", Colormap::Name::plasma);
  Key<Range> color_range{section,
                         "color_range",
                         "The values at the ends of those colours.",
                         {.otherwise = "all that the trail takes, or with a cyclic map a turn of an angle"}};
  Key<double> taper{section,
                    "taper",
                    "The fraction of its width that the trail loses as it fades.",
                    {.fallback = 0, .bounds = any_share}};

  Key<bool> on_floor{section,
                     "on_floor",
                     "Whether it lies on the floor below its bob, as a line in sand does.",
                     {.fallback = false}};

  void read(const Table& table, std::size_t count, std::size_t last_bob, Trail& trail) const {
    if (const auto numbers = table.given(bobs, {Bounds{1, static_cast<double>(last_bob)}})) {
      trail.bobs.clear();
      for (std::size_t bob = 0; bob < count; ++bob) {
        if (std::ranges::count(*numbers, static_cast<int>(bob + 1)) > 0) trail.bobs.push_back(bob);
      }
    }
    trail.opacity = table.given(opacity).value_or(trail.opacity);
    trail.width = table.given(width).value_or(trail.width);
    trail.fade = table.given(fade).value_or(trail.fade);
    if (const auto own = table.given(color)) trail.color = own;
    trail.taper = table.given(taper).value_or(trail.taper);
    trail.on_floor = table.given(on_floor).value_or(trail.on_floor);
  }

  [[nodiscard]] std::optional<TrailColoring> read_coloring(const Table& shared, const Table& own,
                                                           std::size_t pendulum, const Scene& scene) const {
    const auto nearest = [&](const auto& key) {
      const auto usual = shared.given(key);
      return own.has(key) ? own.given(key) : usual;
    };
    const Table& table = own.has(color_by) ? own : shared;
    TrailColoring coloring{
        {}, nearest(colormap).value_or(colormap.fallback()), nearest(color_range), table.where(color_by)};
    const auto text = nearest(color_by);
    if (!text || own.has(color)) return std::nullopt;
    if (lower_case(trimmed(*text)) == "age") return coloring;
    // A lesson's default may name a bob that only other chapters have.
    const Subjects subject{{{pendulum}},
                           table.inherits(color_by) ? Subjects::Match::any_number : Subjects::Match::all};
    const Quantity& quantity = coloring.quantity.emplace(to_quantity(table, color_by, *text, subject, scene));
    if (!quantity.suits(scene.pendulums[pendulum].structure())) return std::nullopt;
    if (quantity.needs(Quantity::Of::pair))
      table.fail(color_by, "needs two pendulums, and a trail has one",
                 R"(name the other, as in "x2 - b.x2")");
    if (const double half_turn = quantity.degrees ? 180 : std::numbers::pi;
        !coloring.range && quantity.is_angle() && coloring.colormap.cyclic())
      coloring.range = {-half_turn, half_turn};
    return coloring;
  }
};

}  // namespace

const Section& style_section() { return keys_of<StyleKeys>().section; }
const Section& trail_section() { return keys_of<TrailKeys>().section; }

void read_look(const LookTables& shared, const LookTables& own, const Theme& theme, std::size_t most_bobs,
               Pendulum& pendulum) {
  const auto& style = keys_of<StyleKeys>();
  const auto& trail = keys_of<TrailKeys>();
  constexpr double bar_width = 20;
  // The more there are, the finer each is drawn.
  const double fineness = std::clamp(std::pow(8.0 / pendulum.member_count(), 0.25), 0.45, 1.0) *
                          own.style.given(style.scale).value_or(shared.style[style.scale]);
  pendulum.style = {
      .pivot_radius = style.pivot_radius.fallback(),
      .bob_radius = style.bob_radius.fallback() * fineness,
      .rod_width = (pendulum.has_only_bars() ? bar_width : style.rod_width.fallback()) * fineness,
      .pivot_color = theme.ink,
      .strobe_interval = style.strobe_interval.fallback(),
      .strobe_opacity = style.strobe_opacity.fallback()};
  if (!pendulum.has_only_bars() && pendulum.members.size() == 1) pendulum.style.rod_color = theme.rod;
  style.read(shared.style, pendulum.style);
  style.read(own.style, pendulum.style);
  if (!theme.dark) pendulum.style.glow = 0;
  if (pendulum.ensemble && pendulum.ensemble->show == Ensemble::Show::tips) pendulum.style.show_rods = false;

  const std::size_t count = pendulum.bob_count();
  pendulum.trail = {
      {count - 1}, trail.opacity.fallback(), trail.width.fallback() * fineness, trail.fade.fallback()};
  // The scene's own [trail] may name bobs that only its longer pendulums have, and a lesson's those of other
  // chapters.
  trail.read(shared.trail, count, shared.trail.inherits(trail.bobs) ? limits::links : most_bobs,
             pendulum.trail);
  trail.read(own.trail, count, count, pendulum.trail);
}

void read_trail_colors(const Table& shared, const Table& own, std::size_t pendulum, Scene& scene) {
  auto& coloring = scene.pendulums[pendulum].trail.coloring;
  coloring = keys_of<TrailKeys>().read_coloring(shared, own, pendulum, scene);
  // Its colours are those of the whole motion's range.
  scene.looks_ahead = scene.looks_ahead || (coloring && coloring->quantity && !coloring->range);
}

void review_looks(const LookTables& shared, const std::vector<LookTables>& own, const Scene& scene) {
  using Test = std::function<bool(const Pendulum&)>;
  const auto review = [&](Table LookTables::*table, const KeySpec& key, const std::string& part,
                          const Test& used_by) {
    // Sizes count towards the margin whether or not their part is drawn.
    const std::string aside =
        key.unit == "points" ? "at most it widens the margin of an automatic camera" : "";
    const std::string reason = "no " + part + " is drawn with it";
    bool used = false;
    for (std::size_t i = 0; i < own.size(); ++i) {
      const bool uses = used_by(scene.pendulums[i]);
      (own[i].*table).warn_if_idle(!uses, {key}, reason, aside);
      used = used || (uses && !(own[i].*table).has(key));
    }
    (shared.*table).warn_if_idle(!used, {key}, reason, aside);
  };
  const Test drawn = [](const Pendulum& p) { return p.visible && !p.is_crowd(); };
  const Test pivot = [](const Pendulum& p) { return p.visible && p.style.show_pivot; };
  const Test rods = [&](const Pendulum& p) { return drawn(p) && p.style.show_rods; };
  const Test bars = [&](const Pendulum& p) { return rods(p) && p.has_only_bars(); };
  const Test line = [&](const Pendulum& p) { return drawn(p) && p.style.show_trail; };
  const auto& style = keys_of<StyleKeys>();
  review(&LookTables::style, style.pivot_radius, "pivot", pivot);
  // A bar's pins have the pivot's colour.
  review(&LookTables::style, style.pivot_color, "pivot",
         [&](const Pendulum& p) { return pivot(p) || bars(p); });
  review(&LookTables::style, style.rod_width, "rod", rods);
  review(&LookTables::style, style.rod_color, "rod", rods);
  review(&LookTables::style, style.bob_radius, "bob",
         [&](const Pendulum& p) { return drawn(p) && p.style.show_bobs && !bars(p); });
  const Test on_a_map = [&](const Pendulum& p) {
    return std::ranges::any_of(scene.all<Map>(), [&](const Instance<Map>& map) {
      return map.value.pendulums && &scene.pendulums[scene.grids[map.value.grid].of.pendulum] == &p;
    });
  };
  const bool has_curves = std::ranges::count(scene.elements, "plot", &Element::kind) > 0;
  review(&LookTables::style, style.glow, "pendulum on a dark background",
         [&](const Pendulum& p) { return (p.visible || on_a_map(p) || has_curves) && scene.theme.dark; });
  review(&LookTables::style, style.shading, "bob",
         [&](const Pendulum& p) { return drawn(p) && p.style.show_bobs && !bars(p); });
  review(&LookTables::style, style.scale, "single pendulum", drawn);
  review(&LookTables::style, style.strobe, "single pendulum", drawn);
  for (const auto* key : {&style.strobe_interval, &style.strobe_opacity})
    review(&LookTables::style, *key, "'strobe' copy",
           [&](const Pendulum& p) { return drawn(p) && p.style.strobe > 0; });
  // A trail's colour also stands for its pendulum in legends, plots and maps.
  const bool stands_in =
      scene.arrangement.legend || std::ranges::count(scene.elements, Slot::chart, &Element::slot) > 0;
  const auto& trail = keys_of<TrailKeys>();
  for (const KeySpec& key : trail.section.keys) {
    if (key.name == trail.taper.name()) {
      review(&LookTables::trail, key, "trail that fades",
             [&](const Pendulum& p) { return line(p) && std::isfinite(p.trail.fade); });
    } else if (key.name == trail.colormap.name() || key.name == trail.color_range.name()) {
      review(&LookTables::trail, key, "trail with 'color_by'",
             [&](const Pendulum& p) { return line(p) && p.trail.coloring; });
    } else if (!stands_in || key.name != trail.color.name()) {
      review(&LookTables::trail, key, "trail", line);
    }
  }
}

void describe_look(const Pendulum& pendulum, Facts& facts) {
  const Style& style = pendulum.style;
  std::vector<std::string> hidden;
  for (const auto& [shown, part] : {std::pair(style.show_pivot, "pivot"),
                                    {style.show_rods, "rods"},
                                    {style.show_bobs, "bobs"},
                                    {style.show_trail, "trail"}}) {
    if (!shown) hidden.emplace_back(part);
  }
  const auto& keys = keys_of<StyleKeys>();
  facts.add(keys.hide.name(), Facts::words(hidden), "[]");
  facts.add(keys.pivot_radius, style.pivot_radius);
  facts.add(keys.pivot_color, style.pivot_color);
  facts.add(keys.rod_width, style.rod_width);
  facts.add(keys.rod_color, style.rod_color);
  facts.add(keys.bob_radius, style.bob_radius);
  facts.add(keys.glow, style.glow);
  facts.add(keys.shading, style.shading);
  facts.add(keys.size_by_mass, style.size_by_mass);
  facts.add(keys.strobe, style.strobe);
  facts.add(keys.strobe_interval, style.strobe_interval);
  facts.add(keys.strobe_opacity, style.strobe_opacity);

  Described own;
  Facts trail(own);
  const auto& trail_keys = keys_of<TrailKeys>();
  std::vector<int> bobs;
  for (const std::size_t bob : pendulum.trail.bobs) bobs.push_back(static_cast<int>(bob) + 1);
  trail.add(trail_keys.bobs, bobs);
  trail.add(trail_keys.opacity, pendulum.trail.opacity);
  trail.add(trail_keys.width, pendulum.trail.width);
  trail.add(trail_keys.fade, pendulum.trail.fade);
  trail.add(trail_keys.color, pendulum.trail.color);
  trail.add(trail_keys.taper, pendulum.trail.taper);
  trail.add(trail_keys.on_floor, pendulum.trail.on_floor);
  const auto& coloring = pendulum.trail.coloring;
  trail.add(trail_keys.color_by.name(),
            !coloring            ? "none"
            : coloring->quantity ? coloring->quantity->name()
                                 : "age",
            "none");
  trail.add(trail_keys.colormap, coloring ? coloring->colormap : trail_keys.colormap.fallback());
  trail.add(trail_keys.color_range, coloring ? coloring->range : std::nullopt);

  facts.add_table("trail", own);
}

}  // namespace pendula
