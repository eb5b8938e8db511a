#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "analysis/firings.hpp"
#include "analysis/sonify.hpp"

namespace pendula {

namespace {

using Tuning = Sonification::Tuning;

/// The semitones above the root, up to `highest`, at which a scale has a note.
std::vector<double> notes_of(Tuning scale, double highest) {
  const std::vector<int> octave = scale == Tuning::major   ? std::vector{0, 2, 4, 5, 7, 9, 11}
                                  : scale == Tuning::minor ? std::vector{0, 2, 3, 5, 7, 8, 10}
                                  : scale == Tuning::pentatonic
                                      ? std::vector{0, 2, 4, 7, 9}
                                      : std::vector{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  std::vector<double> notes;
  // The highest pitch may have been rounded.
  for (int note = 0; scale != Tuning::none && note <= highest + 0.25; ++note) {
    if (std::ranges::count(octave, note % 12) > 0) notes.push_back(note);
  }
  return notes;
}

/// One voice at one time.
struct VoiceLook {
  double time = 0;
  /// Of pitch, loudness and pan.
  std::array<float, 3> values{};
  float level = 0;
};

class Composer {
 public:
  Composer(const Instance<Sonification>& sound, const Scene& scene, const Motion& motion)
      : sound_(sound.value), scene_(scene), motion_(motion), timing_(sound.element.timing) {}

  [[nodiscard]] std::vector<VoiceLook> looks_at(std::size_t voice, const Context& context) const {
    if (sound_.kind == Sonification::Kind::clicks) return clicks_of(voice, context);
    std::vector<VoiceLook> looks;
    double before = 0;
    for (int i = 0; i * interval <= scene_.duration + (sound_.when ? 0 : 0.2); ++i) {
      context.check();
      const double time = i * interval;
      const double moved = scene_.timeline.sim_time(time + interval) - scene_.timeline.sim_time(time);
      if (!sound_.when) {
        looks.push_back(look_at(voice, time));
        if (moved == 0) looks.back().level = 0;
        continue;
      }
      // In a rewind, it rises through zero at the same moments.
      if (i == 0) before = value_at(*sound_.when, voice, time);
      const double now = std::exchange(before, value_at(*sound_.when, voice, time + interval));
      const bool falls = moved > 0 ? now >= 0 && before < 0 : now < 0 && before >= 0;
      const double at = time + interval * now / (now - before);
      if (falls && scene_.timeline.last_jump(time + interval) <= time && at < scene_.duration - 1e-3 &&
          (looks.empty() || at > looks.back().time + shortest_gap))
        looks.push_back(look_at(voice, at));
    }
    return looks;
  }

  /// Returns whether all the values were finite.
  bool find_ranges(const std::vector<std::vector<VoiceLook>>& voices) {
    bool finite = true;
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
      Range& range = ranges_[i] = {INFINITY, -INFINITY};
      for (const std::vector<VoiceLook>& looks : voices) {
        for (const VoiceLook& look : looks) {
          if (std::isfinite(look.values[i])) range = range.joined({look.values[i], look.values[i]});
          finite = finite && std::isfinite(look.values[i]);
        }
      }
      const bool is_loudness = controls_[i] == &sound_.loudness;
      if (is_loudness) range.low = std::min(range.low, 0.0);
      // A value that only wobbles by numerical error is in the middle, but a loudness of nothing is silent.
      if (const double size = std::max(range.magnitude(), size_between_notes(*controls_[i]));
          !range.varies(size)) {
        const bool silent = is_loudness && !Range{0, range.magnitude()}.varies(size);
        range = {silent ? range.high : range.high - 1 - size, range.high + 1 + size};
      }
      range = controls_[i]->range.value_or(range);
    }
    return finite;
  }

  [[nodiscard]] Score::Sounding sounding_of(const VoiceLook& look) const {
    if (!std::isfinite(look.values[0] + look.values[1] + look.values[2]))
      return {static_cast<float>(sound_.frequencies.low)};
    const auto share = [&](std::size_t i) {
      return std::clamp(ranges_[i].share_of(look.values[i]), 0.0, 1.0);
    };
    const double semitones = notes_.empty()
                                 ? share(0) * span_
                                 : notes_[std::lround(share(0) * static_cast<double>(notes_.size() - 1))];
    // Many voices together are as loud as one, and so is one wherever it is panned.
    const double amplitude =
        0.3 * look.level * (sound_.loudness.quantity ? share(1) : 1) /
        (sound_.kind == Sonification::Kind::clicks ? 0.6 : std::sqrt(sound_.voices.size()));
    const double angle = share(2) * std::numbers::pi / 2;
    return {static_cast<float>(sound_.frequencies.low * std::exp2(semitones / 12)),
            static_cast<float>(amplitude * std::cos(angle)), static_cast<float>(amplitude * std::sin(angle))};
  }

 private:
  static constexpr double interval = 1.0 / Score::control_rate;

  /// Each is as loud as its impact is fast, unless a quantity says how loud.
  [[nodiscard]] std::vector<VoiceLook> clicks_of(std::size_t voice, const Context& context) const {
    const MemberId id = sound_.voices[voice].a;
    std::vector<Firing> firings = *firings_of(motion_, id, context);
    std::erase_if(firings, [&](const Firing& one) {
      return !sound_.events.empty() && std::ranges::count(sound_.events, one.name) == 0;
    });
    double fastest = 0;
    for (const Firing& one : firings) fastest = std::max(fastest, one.speed);
    const Whole* whole = scene_.member(id).system->whole();
    std::erase_if(firings, [&](const Firing& one) {
      return whole != nullptr && one.part != whole->part_number() && one.other != whole->part_number();
    });
    std::vector<VoiceLook> looks;
    for (int i = 0; i * interval < scene_.duration; ++i) {
      const double time = i * interval;
      const double from = scene_.timeline.sim_time(time);
      const double to = scene_.timeline.sim_time(std::min(time + interval, scene_.duration));
      const auto first = std::ranges::lower_bound(firings, std::min(from, to), {}, &Firing::time);
      const auto end = std::ranges::lower_bound(firings, std::max(from, to), {}, &Firing::time);
      if (first == end || scene_.timeline.last_jump(time + interval) > time) continue;
      const Firing& loudest = *std::ranges::max_element(first, end, {}, &Firing::speed);
      looks.push_back(look_at(voice, time + interval * (loudest.time - from) / (to - from)));
      if (!sound_.loudness.quantity && fastest > 0)
        looks.back().level *= static_cast<float>(std::pow(loudest.speed / fastest, 0.7));
    }
    return looks;
  }

  /// Seconds between the notes of one voice.
  static constexpr double shortest_gap = 0.03;

  [[nodiscard]] double value_at(const Quantity& quantity, std::size_t voice, double time) const {
    return motion_.signal(quantity, sound_.voices[voice])(scene_.timeline.sim_time(time));
  }

  /// Notes may all be struck where a quantity is zero, as a speed is at the end of a swing.
  [[nodiscard]] double size_between_notes(const Sonification::Control& control) const {
    constexpr int samples = 97;
    double size = 0;
    for (std::size_t voice = 0; sound_.when && control.quantity && voice < sound_.voices.size(); ++voice) {
      for (int i = 0; i < samples; ++i) {
        const double value = value_at(control.quantity.value(), voice, scene_.duration * i / samples);
        if (std::isfinite(value)) size = std::max(size, std::abs(value));
      }
    }
    return size;
  }

  [[nodiscard]] VoiceLook look_at(std::size_t voice, double time) const {
    VoiceLook look{time, {static_cast<float>(voice)}};
    for (std::size_t i = 0; i < controls_.size(); ++i) {
      if (controls_[i]->quantity)
        look.values[i] = static_cast<float>(value_at(controls_[i]->quantity.value(), voice, time));
    }
    const Range turn = scene_.member(sound_.voices[voice].a).turn.value_or(Range{0, INFINITY});
    if (time < std::max(timing_.from, turn.low) || time >= std::min(timing_.to, turn.high)) return look;
    const double span = std::min(timing_.transition, (timing_.to - timing_.from) / 2);
    const auto ramp = [&](Transition transition, double seconds) {
      return transition == Transition::none || seconds >= span ? 1 : smoothstep(seconds / span);
    };
    look.level =
        static_cast<float>(ramp(timing_.enter, time - timing_.from) * ramp(timing_.exit, timing_.to - time));
    return look;
  }

  const Sonification& sound_;
  const Scene& scene_;
  const Motion& motion_;
  Timing timing_;
  std::array<const Sonification::Control*, 3> controls_{&sound_.pitch, &sound_.loudness, &sound_.pan};
  std::array<Range, 3> ranges_;
  /// Semitones from the lowest pitch to the highest.
  double span_ = 12 * std::log2(sound_.frequencies.high / sound_.frequencies.low);
  std::vector<double> notes_ = notes_of(sound_.scale, span_);
};

/// Two lags of 6 ms round off each step, which would otherwise click.
void smooth(std::vector<Score::Sounding>& tone) {
  const auto pull = static_cast<float>(-std::expm1(-1 / (0.006 * Score::control_rate)));
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t i = 1; i < tone.size(); ++i) {
      for (const auto part : {&Score::Sounding::frequency, &Score::Sounding::left, &Score::Sounding::right})
        tone[i].*part += (1 - pull) * (tone[i - 1].*part - tone[i].*part);
    }
  }
}

}  // namespace

Score compose(const Instance<Sonification>& sound, const Scene& scene, const Motion& motion,
              std::vector<Diagnostic>& warnings, const Context& context) {
  Composer composer(sound, scene, motion);
  std::vector<std::vector<VoiceLook>> voices(sound.value.voices.size());
  context.for_each(voices.size(),
                   [&](std::size_t voice) { voices[voice] = composer.looks_at(voice, context); });
  if (!composer.find_ranges(voices))
    warnings.push_back(warning(sound.element.where,
                               "a quantity of this 'sound' is not finite at times, and it is then silent"));
  Score score{.decay = sound.value.decay, .clicks = sound.value.kind == Sonification::Kind::clicks};
  bool heard = false;
  const auto sounding_of = [&](const VoiceLook& look) {
    const Score::Sounding sounding = composer.sounding_of(look);
    heard = heard || sounding.left + sounding.right > 0;
    return sounding;
  };
  for (std::vector<VoiceLook>& looks : voices) {
    std::vector<Score::Sounding> tone;
    for (const VoiceLook& look : std::exchange(looks, {}))
      sound.value.kind != Sonification::Kind::tone ? score.notes.push_back({look.time, sounding_of(look)})
                                                   : tone.push_back(sounding_of(look));
    if (tone.empty()) continue;
    if (!scene.seamless()) tone[0].left = tone[0].right = 0;
    smooth(score.tones.emplace_back(std::move(tone)));
  }
  // The notes of the turns before ring on into a loop's start.
  for (std::size_t i = 0; scene.seamless() && i < score.notes.size(); ++i) {
    if (const double at = score.notes[i].at - scene.duration; at + score.decay > 0)
      score.notes.push_back({at, score.notes[i].sounding});
  }
  std::ranges::stable_sort(score.notes, {}, &Score::Note::at);
  if (sound.value.kind == Sonification::Kind::clicks) {
    // All the balls of a cradle meet at one moment, and make one click.
    const auto together = [](const Score::Note& a, const Score::Note& b) { return b.at - a.at < 1e-6; };
    score.notes.erase(std::unique(score.notes.begin(), score.notes.end(), together), score.notes.end());
    if (score.notes.empty())
      warnings.push_back(
          warning(sound.element.where, "nothing fires within the video, so there is no click"));
  } else if (sound.value.when && score.notes.empty())
    warnings.push_back(
        warning(sound.element.where, "'sound.when' never falls through zero, so no note is played"));
  else if (!heard && sound.value.loudness.quantity)
    warnings.push_back(warning(
        sound.element.where, "'sound.loudness' is nothing whenever this would sound, so it is never heard"));
  return score;
}

}  // namespace pendula
