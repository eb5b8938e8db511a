#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "keys/element_keys.hpp"
#include "keys/facts.hpp"
#include "keys/quantity_names.hpp"
#include "physics/instant.hpp"

namespace pendula {

struct Annotation {
  enum class Kind { angle, length, mass, vector, velocity, acceleration, weight, tension, drag, net_force };
  enum class Components { none, link, xy };
  Kind kind{};
  MemberId of;
  Text label;
  double size = 0;
  Color color;
  std::vector<std::size_t> links;
  Components components{};
  /// The newtons, or m/s², that an arrow of one metre stands for.
  std::optional<double> scale;
  /// Of the kind `vector`: x and y, and perhaps z.
  std::vector<Quantity> parts;

  [[nodiscard]] static bool looks_ahead() { return true; }
  [[nodiscard]] bool is_arrow() const { return kind >= Kind::vector; }
  /// Whether it is an arrow to a scale that is shown.
  [[nodiscard]] bool has_scale_bar() const { return kind > Kind::velocity; }
  [[nodiscard]] bool is_force() const { return kind > Kind::acceleration; }
  /// Each member and link that it is drawn on.
  [[nodiscard]] std::vector<std::pair<MemberId, std::size_t>> subjects(const Scene& scene) const {
    std::vector<std::pair<MemberId, std::size_t>> all;
    for (const MemberId id : scene.members_for(of)) {
      for (const std::size_t link : links) all.emplace_back(id, link);
    }
    return all;
  }
};

struct AnnotationKeys {
  Section section{.name = "annotation", .header = "`[[annotation]]`", .example = R"(kind = "angle")"};
  Key<Annotation::Kind> kind{
      section,
      "kind",
      "An angle's arc, a length or mass label, or an arrow, which can be any `vector`.",
      {.required = true,
       .words = "angle length mass vector velocity acceleration weight tension drag net-force"}};
  Key<Names> of{section, "of", "The pendulum.", {.otherwise = "the first", .refers = Refers::pendulum}};
  Key<int> link{section,
                "link",
                "The link or bob, counted from 1.",
                {.otherwise = "every one, or for a `vector` the last", .bounds = {1, limits::links}}};
  Key<std::vector<ExpressionText>> vector{
      section,
      "vector",
      "For that kind, its parts `[x, y]` or `[x, y, z]`, as expressions of quantities.",
      {.refers = Refers::quantity}};
  Key<Annotation::Components> components{
      section,
      "components",
      "An arrow's parts along and across its link, or across and up the frame.",
      {.fallback = Annotation::Components::none, .words = "none link xy"}};
  Key<double> scale{section,
                    "scale",
                    "The newtons, or m/s², for each metre of arrow. All forces share one, and so do all "
                    "accelerations. A `vector` has its own.",
                    {.otherwise = "automatic", .bounds = positive}};
  TextKeys label{section, "label"};
  Key<double> size = font_size_key(section, 38);
  Key<Color> color{section,
                   "color",
                   "Its colour.",
                   {.otherwise = "the theme's ink, or for a force or acceleration one of the palette"}};
  TextStyleKeys style{section};
  ElementKeys element{section, {.timed = true, .help = "An arc, label or arrow that moves with a pendulum."}};

  [[nodiscard]] Annotation read(const Table& table, Scene& scene) const {
    Annotation annotation{table[kind], read_member(table, of, scene),
                          label.read(table, style.read(table, scene.video)), table[size], scene.theme.ink};
    if (annotation.is_arrow()) annotation.components = table[components];
    if (annotation.has_scale_bar()) read_force(table, scene, annotation);
    if (annotation.kind == Annotation::Kind::vector) {
      table.require(vector);
      annotation.parts = read_point(table, vector, annotation.of, scene);
      annotation.scale = table.given(scale);
    }
    annotation.color = table.given(color).value_or(annotation.color);
    Pendulum& pendulum = scene.pendulums[annotation.of.pendulum];
    if (!pendulum.visible) table.fail(of, "is \"" + pendulum.name + "\", which has visible = false");
    annotation.links = read_links(table, annotation, pendulum);
    pendulum.margin = std::max(
        pendulum.margin, annotation.size * (annotation.components == Annotation::Components::none ? 1 : 2.5));
    return annotation;
  }

  void describe(const Annotation& annotation, const Scene& /*scene*/, Facts& facts) const {
    facts.add(kind, annotation.kind);
    facts.add(of, annotation.of);
    facts.add(link, annotation.links.size() == 1 ? std::optional(static_cast<int>(annotation.links[0]) + 1)
                                                 : std::nullopt);
    facts.add(label.plain, annotation.label);
    facts.add(size, annotation.size);
    facts.add(color, annotation.color);
    facts.add(components, annotation.components);
    facts.add(scale, annotation.scale);
    facts.add(vector, annotation.parts.empty() ? std::nullopt : std::optional(annotation.parts));
    style.describe(annotation.label.style, facts);
  }

 private:
  /// Why a bob cannot have an annotation of this kind, or nothing if it can.
  static std::string_view obstacle(Annotation::Kind kind, const Member& member, std::size_t bob) {
    const System& system = *member.system;
    const Bob::Hanger hanger = system.structure().bobs[bob].hanger;
    if ((system.bodies() != nullptr && system.bodies()->knows_tensions()) ||
        kind == Annotation::Kind::vector || kind == Annotation::Kind::velocity)
      return "";
    if (kind == Annotation::Kind::tension || kind == Annotation::Kind::drag || system.bodies() == nullptr)
      return "is not made of rigid links";
    if (kind == Annotation::Kind::angle) return hanger == Bob::Hanger::none ? "has no link there" : "";
    if (kind == Annotation::Kind::length)
      return hanger == Bob::Hanger::rod || hanger == Bob::Hanger::bar ? "" : "has no rod there";
    return kind == Annotation::Kind::acceleration || Instant(system, member.start, 0).loads()[bob].mass != 0
               ? ""
               : "has no mass there";
  }

  [[nodiscard]] std::vector<std::size_t> read_links(const Table& table, const Annotation& annotation,
                                                    const Pendulum& pendulum) const {
    auto number = table.given(link, {Bounds{1, static_cast<double>(pendulum.bob_count())}});
    if (!number && annotation.kind == Annotation::Kind::vector) number = pendulum.bob_count();
    std::vector<std::size_t> links;
    std::string_view reason;
    for (std::size_t i = 0; i < pendulum.bob_count(); ++i) {
      if (number && static_cast<int>(i + 1) != *number) continue;
      reason = obstacle(annotation.kind, pendulum.members[0], i);
      if (reason.empty()) links.push_back(i);
    }
    if (links.empty())
      table.fail(
          kind,
          fmt::format(R"(is "{}", but "{}" {})", Facts::words(annotation.kind, kind), pendulum.name, reason),
          R"(any pendulum can have "velocity" or "vector")");
    if (links.size() > 1 && !annotation.label.empty())
      table.fail(label.in_use(table), "is for one link, so give 'link' too");
    return links;
  }

  void read_force(const Table& table, const Scene& scene, Annotation& annotation) const {
    constexpr std::array<std::size_t, 5> colors{7, 1, 3, 6, 2};
    annotation.color = scene.theme.color(
        colors.at(static_cast<int>(annotation.kind) - static_cast<int>(Annotation::Kind::acceleration)));
    annotation.scale = table.given(scale);
    for (const auto& [earlier, other] : scene.all<Annotation>()) {
      if (annotation.scale && other.scale && other.has_scale_bar() && other.scale != annotation.scale &&
          other.is_force() == annotation.is_force())
        table.fail(scale, fmt::format("is {}, but annotation {} has {}, and arrows of one unit share a scale",
                                      *annotation.scale, earlier.number, *other.scale));
    }
    if (const RigidLinks* rigid = scene.member(annotation.of).system->rigid_links();
        annotation.kind == Annotation::Kind::drag && rigid != nullptr && !rigid->has_drag())
      table.warn(kind, "is \"drag\", but the pendulum has no 'damping', so there is no arrow");
  }
};

}  // namespace pendula
