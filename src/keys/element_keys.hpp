#pragma once

#include <optional>
#include <string_view>

#include "keys/common_keys.hpp"
#include "keys/facts.hpp"
#include "keys/names.hpp"
#include "keys/quantity_names.hpp"

namespace pendula {

/// How something appears if its table does not say.
struct Entrance {
  double from = 0;
  std::optional<double> transition;
  /// Whether it fades in even at time 0.
  bool always = false;
};

[[nodiscard]] Key<double> opacity_key(Section& section);

struct TimingKeys {
  Section& section;
  Key<double> from{
      section,
      "from",
      "The video time at which it starts to appear.",
      {.fallback = 0, .bounds = {-limits::seconds, limits::seconds}, .unit = "s", .refers = Refers::moment}};
  Key<double> to{section,
                 "to",
                 "The video time by which it has gone.",
                 {.otherwise = "the end", .bounds = from.bounds(), .unit = "s", .refers = Refers::moment}};
  /// A marker has a key of this name with another meaning.
  std::optional<Key<Names>> after_parting;
  Key<Transition> enter{
      section,
      "enter",
      "How it appears. Text can be written on.",
      {.fallback = Transition::fade, .otherwise = "`\"none\"` from time 0", .words = "none fade write"}};
  Key<Transition> exit{section,
                       "exit",
                       "How it goes, if it goes before the end.",
                       {.fallback = Transition::fade, .words = "none fade write"}};
  Key<double> transition{
      section,
      "transition",
      "How long it takes to appear, and to go. It appears sooner if the picture would otherwise be held with "
      "it half drawn.",
      {.fallback = 0.5,
       .otherwise = "three times that to write",
       .bounds = any_time,
       .unit = "s",
       .refers = Refers::moment}};

  explicit TimingKeys(Section& owner);
  [[nodiscard]] Timing read(const Table& table, Scene& scene, const Entrance& usual = {}) const;
  void describe(const Timing& timing, Facts& facts) const;
};

/// What a kind of element is to the rest of the program.
struct ElementTraits {
  Slot slot = Slot::attached;
  /// Whether it has `from`, `to` and the like.
  bool timed = false;
  /// What its key at the top level says. With none, it has no table of its own.
  std::string_view help;
  Type type = Type::tables;
  /// Only a part of the look has an opacity.
  KeyRole role = KeyRole::look;
};

/// The keys that every kind takes by its traits: its timing, and a `place` for a box or a `position` for
/// text. It is the last member of a kind's keys, since these are listed after the kind's own.
class ElementKeys {
 public:
  ElementKeys(Section& section, const ElementTraits& traits);

  [[nodiscard]] const ElementTraits& traits() const { return traits_; }
  /// Empty if the table gives none.
  [[nodiscard]] std::string name_in(const Table& table) const {
    return name_ ? table.given(*name_).value_or("") : "";
  }
  /// Of a kind that is timed.
  [[nodiscard]] std::optional<double> from_in(const Table& table) const;
  /// Adds the element of a table to the scene.
  void add(const Table& table, std::any value, const Entrance& usual, Scene& scene) const;
  /// Adds one that no table asks for.
  Element& add(std::any value, Scene& scene) const;
  void describe(const Element& element, const Timing& timing, Facts& facts) const;
  void describe_opacity(const Element& element, Facts& facts) const;

 private:
  const Section& section_;
  ElementTraits traits_;
  std::optional<Key<std::string>> name_;
  std::optional<Key<Place>> place_;
  std::optional<Key<Vec2>> position_;
  std::optional<TimingKeys> timing_;
  std::optional<Key<double>> opacity_;
};

}  // namespace pendula
