#include "media/sound/synthesiser.hpp"
#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <tuple>
#include <utility>

namespace pendula {

void Synthesiser::add_tone(std::size_t voice, std::span<StereoSample> samples) {
  constexpr int control_samples = sample_rate / Score::control_rate;
  const std::vector<Score::Sounding>& controls = score_->tones[voice];
  double& phase = phases_[voice];
  for (std::int64_t at = position_; StereoSample & sample : samples) {
    const auto control = static_cast<std::size_t>(at / control_samples);
    if (control + 1 >= controls.size()) return;
    const float share = static_cast<float>(at++ % control_samples) / control_samples;
    const auto now = [&](float Score::Sounding::*part) {
      return controls[control].*part + share * (controls[control + 1].*part - controls[control].*part);
    };
    phase += now(&Score::Sounding::frequency) / double{sample_rate};
    phase -= phase >= 1 ? 1 : 0;
    // A little of the second and third harmonic lets a small loudspeaker carry a low pitch.
    const auto angle = static_cast<float>(2 * std::numbers::pi * phase);
    const float sin = std::sin(angle);
    const float wave = sin * (1 + 0.2F * 2 * std::cos(angle) + 0.06F * (3 - 4 * sin * sin));
    sample.left += wave * now(&Score::Sounding::left);
    sample.right += wave * now(&Score::Sounding::right);
  }
}

// A struck bar, as of a marimba: the fundamental, and a partial two octaves up that dies sooner.
void Synthesiser::add_note(const Score::Note& note, std::span<StereoSample> samples) const {
  const double attack = score_->clicks ? 0.0005 : 0.005;
  const double decay = score_->decay;
  const auto age_at = [&](std::int64_t i) {
    return static_cast<double>(position_ + i) / sample_rate - note.at;
  };
  const auto first = static_cast<std::int64_t>(std::max(std::ceil(-age_at(0) * sample_rate), 0.0));
  for (const auto& [multiple, weight, damping] : {std::tuple(1.0, 1.0, 4.0), {4.0, 0.16, 22.0}}) {
    const std::complex<double> rate{-damping / decay,
                                    2 * std::numbers::pi * multiple * note.sounding.frequency};
    const std::complex<double> turn = std::exp(rate / double{sample_rate});
    const std::complex<double> start = weight * std::exp(rate * age_at(first));
    double real = start.real();
    double imaginary = start.imag();
    for (std::int64_t i = first; i < std::ssize(samples) && age_at(i) < decay; ++i) {
      const double rise = std::min(age_at(i) / attack, 1.0);
      const auto wave =
          static_cast<float>(imaginary * rise * rise * (3 - 2 * rise) * (1 - age_at(i) / decay));
      samples[i].left += wave * note.sounding.left;
      samples[i].right += wave * note.sounding.right;
      imaginary = std::exchange(real, real * turn.real() - imaginary * turn.imag()) * turn.imag() +
                  imaginary * turn.real();
    }
  }
}

void Synthesiser::read(std::span<StereoSample> samples) {
  for (std::size_t voice = 0; voice < phases_.size(); ++voice) add_tone(voice, samples);
  const auto first_from = [&](std::int64_t sample, double earlier) {
    return std::ranges::lower_bound(score_->notes, static_cast<double>(sample) / sample_rate - earlier, {},
                                    &Score::Note::at);
  };
  std::for_each(first_from(position_, score_->decay), first_from(position_ + std::ssize(samples), 0),
                [&](const Score::Note& note) { add_note(note, samples); });
  position_ += std::ssize(samples);
}

}  // namespace pendula
