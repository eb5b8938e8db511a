#include "keys/element_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pendula {

TimingKeys::TimingKeys(Section& owner) : section(owner) {
  if (section.find("after_parting") != nullptr) return;
  after_parting.emplace(section, "after_parting",
                        "The names of two pendulums. `from` and `to` then count from the moment that they "
                        "visibly part, and may be negative.",
                        KeyOptions<Names>{.refers = Refers::pendulum});
}

Key<double> opacity_key(Section& section) {
  return {section,
          "opacity",
          "Below 1, what is behind it shows through.",
          {.fallback = 1, .bounds = any_share, .role = KeyRole::look}};
}

Timing TimingKeys::read(const Table& table, Scene& scene, const Entrance& usual) const {
  // The times have already been counted from the parting.
  const bool follows_parting = after_parting && given_pair(table, *after_parting, scene);
  const auto time = [&](const Key<double>& key) {
    return table.given(key, {table.has_moment(key) ? any_value : any_time});
  };
  Timing timing{time(from).value_or(usual.from), time(to).value_or(INFINITY)};
  if (timing.to <= timing.from && std::isfinite(timing.from))
    table.fail(to, fmt::format("must be later than 'from', which is {:.7g}", timing.from));
  // Only a warning, so that a lesson can be cut short with --set duration.
  if (timing.from >= scene.duration && std::isfinite(timing.from))
    table.warn(
        from,
        scene.loop && scene.loop->period
            ? fmt::format("is not before the loop's end at {:g} s, so this is never shown", scene.duration)
            : fmt::format("is not before the duration of {:.7g} s, so this is never shown", scene.duration));
  if (timing.to <= 0)
    table.warn(
        to, fmt::format("is {:.1f} s before this part of the video, so this is never shown", 0 - timing.to));
  const bool from_start = timing.from == 0 && !follows_parting && !usual.always;
  timing.enter = table.given(enter).value_or(from_start ? Transition::none : enter.fallback());
  timing.exit = table[exit];
  timing.transition =
      table.given(transition)
          .value_or(timing.enter == Transition::write
                        ? 3 * transition.fallback()
                        : std::min(usual.transition.value_or(INFINITY), transition.fallback()));
  table.warn_if_idle(!table.has(to), {exit}, "without 'to' this stays to the end");
  table.warn_if_idle(timing.enter == Transition::none && (!table.has(to) || timing.exit == Transition::none),
                     {transition}, "this neither fades nor is written on", "give 'enter' or 'exit'");
  return timing;
}

void TimingKeys::describe(const Timing& timing, Facts& facts) const {
  // A parting is found to a tenth of a microsecond.
  const auto rounded = [](double time) { return std::round(time * 1e5) / 1e5; };
  const Transition leaving = std::isinf(timing.to) ? Transition::none : timing.exit;
  facts.add(from, rounded(timing.from));
  facts.add(to.name(), Facts::words(rounded(timing.to), to), "the end");
  facts.add(enter.name(), Facts::words(timing.enter, enter), "none");
  facts.add(exit.name(), Facts::words(leaving, exit), "none");
  facts.add(transition, timing.enter != Transition::none || leaving != Transition::none
                            ? std::optional(rounded(timing.transition))
                            : std::nullopt);
}

ElementKeys::ElementKeys(Section& section, const ElementTraits& traits) : section_(section), traits_(traits) {
  if (!traits.help.empty())
    name_.emplace(section, "name", "What the rest of the scene and commands call it.",
                  KeyOptions<std::string>{.otherwise = "its number"});
  if (traits.slot == Slot::panel || traits.slot == Slot::chart) {
    place_.emplace(section, "place", "`[left, top, width, height]`, as fractions of the frame.",
                   KeyOptions<Place>{.otherwise = "automatic", .bounds = any_share});
  } else if (is_text(traits.slot)) {
    position_.emplace(section, "position",
                      "Its centre `[x, y]`, as fractions of the frame from the top left.",
                      KeyOptions<Vec2>{.otherwise = "automatic", .bounds = any_share});
  }
  if (traits.timed) timing_.emplace(section);
  if (traits.timed && traits.role == KeyRole::look) opacity_.emplace(opacity_key(section));
}

std::optional<double> ElementKeys::from_in(const Table& table) const {
  return table.given(timing_.value().from, {any_value});
}

void ElementKeys::add(const Table& table, std::any value, const Entrance& usual, Scene& scene) const {
  const Timing timing = timing_ ? timing_->read(table, scene, usual) : Timing{};
  Element& element = add(std::move(value), scene);
  element.where = table.where();
  element.name = table.given(name_.value()).value_or("");
  element.timing = timing;
  if (opacity_) element.opacity = table[*opacity_];
  if (place_) element.place = table.given(*place_);
  if (position_) element.position = table.given(*position_);
}

Element& ElementKeys::add(std::any value, Scene& scene) const {
  const auto before = static_cast<int>(std::ranges::count(scene.elements, section_.name, &Element::kind));
  return scene.elements.emplace_back(Element{.kind = section_.name,
                                             .number = before + 1,
                                             .index = scene.elements.size(),
                                             .slot = traits_.slot,
                                             .value = std::move(value)});
}

void ElementKeys::describe(const Element& element, const Timing& timing, Facts& facts) const {
  if (place_) facts.add(*place_, element.place);
  if (position_) facts.add(*position_, element.position);
  if (timing_) timing_->describe(timing, facts);
}

void ElementKeys::describe_opacity(const Element& element, Facts& facts) const {
  if (opacity_) facts.add(*opacity_, element.opacity);
}

}  // namespace pendula
