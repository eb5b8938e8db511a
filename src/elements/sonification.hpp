#pragma once

#include <optional>
#include <vector>

#include "keys/common_keys.hpp"
#include "keys/element_keys.hpp"

namespace pendula {

/// A sound that is made from the motion.
struct Sonification {
  enum class Kind { tone, notes, clicks };
  enum class Tuning { none, chromatic, major, minor, pentatonic };
  /// What pitch, loudness or pan follows.
  struct Control {
    std::optional<Quantity> quantity;
    std::optional<Range> range;
  };

  Kind kind{};
  /// A member twice, or the two that a quantity compares.
  std::vector<Pair> voices;
  Control pitch;
  Control loudness;
  Control pan;
  Range frequencies;
  Tuning scale{};
  /// For notes.
  std::optional<Quantity> when;
  /// For clicks, the names of what is heard. With none, all is.
  std::vector<std::string> events;
  double decay = 0;
  double gain_db = 0;
};

struct SonificationKeys {
  using Kind = Sonification::Kind;
  struct ControlKeys {
    Key<std::string> quantity;
    Key<Range> range;

    ControlKeys(Section& section, const std::string& name, const std::string& help,
                std::string_view otherwise, const std::string& ends)
        : quantity(section, name, help, {.otherwise = otherwise, .refers = Refers::quantity}),
          range(section, name + "_range", "The values of that quantity for " + ends + ".",
                {.otherwise = "all that it takes"}) {}
  };

  Section section{.name = "sound", .header = "`[[sound]]`", .example = R"(pitch = "speed1")"};
  Key<Kind> kind{section,
                 "kind",
                 "A steady tone, a note at each swing, or a click at each impact or event.",
                 {.fallback = Kind::tone, .words = "tone notes clicks"}};
  Key<Names> of{
      section,
      "of",
      "The pendulums that are heard. Each member of a sweep has its own voice. A separation takes two.",
      {.otherwise = "the first, or for clicks all", .refers = Refers::pendulum}};
  ControlKeys pitch{section, "pitch", "The quantity that its pitch follows.",
                    "the last bob's speed, or for notes the order of the voices",
                    "the lowest and the highest pitch"};
  ControlKeys loudness{section, "loudness", "The quantity that its loudness follows.",
                       "steady, or for clicks the speed of the impact", "silence and full loudness"};
  ControlKeys pan{section, "pan", "The quantity that moves it from left to right.", "in the middle",
                  "left and right"};
  Key<Range> frequencies{
      section,
      "frequencies_hz",
      "The lowest and the highest pitch.",
      {.otherwise = "`[220, 880]`, or for clicks `[1900, 2300]`", .bounds = {20, 5000}, .unit = "Hz"}};
  Key<Sonification::Tuning> scale{
      section,
      "scale",
      "Keeps it to the notes of a scale, whose root is the lowest pitch.",
      {.fallback = Sonification::Tuning::none, .words = "none chromatic major minor pentatonic"}};
  Key<std::string> when{section,
                        "when",
                        "A quantity that strikes a note each time that it falls through zero.",
                        {.fallback = "omega1", .refers = Refers::quantity}};
  Key<Names> event{
      section,
      "event",
      "For clicks, the names of the events or collisions that are heard. A string that goes taut is `snap`.",
      {.otherwise = "all of them"}};
  Key<double> decay{section,
                    "decay",
                    "How long a note rings.",
                    {.fallback = 1.5, .otherwise = "0.06 for clicks", .bounds = {0.02, 10}, .unit = "s"}};
  Key<double> gain_db{section,
                      "gain_db",
                      "Makes it louder, or below 0 softer.",
                      {.fallback = 0, .bounds = {-100, 40}, .unit = "dB"}};
  ElementKeys element{
      section, {.timed = true, .help = "A tone or notes that follow the motion.", .role = KeyRole::fixed}};

  [[nodiscard]] Sonification read(const Table& table, Scene& scene) const;
  void describe(const Sonification& sound, const Scene& scene, Facts& facts) const;

 private:
  void read_events(const Table& table, const Scene& scene, Sonification& sound) const;
  [[nodiscard]] std::vector<Pair> read_voices(const Table& table, Scene& scene) const;
};

}  // namespace pendula
