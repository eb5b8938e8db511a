#include "elements/sonification.hpp"
#include <fmt/format.h>
#include <algorithm>

namespace pendula {

std::vector<Pair> SonificationKeys::read_voices(const Table& table, Scene& scene) const {
  for (const auto* key : {&pitch.quantity, &loudness.quantity, &pan.quantity, &when}) {
    if (table.has(*key) && (key != &when || table[kind] == Kind::notes) &&
        subjects_needed(table[*key], scene) == 2)
      return {read_pair(table, of, scene)};
  }
  Names names = read_names(table, of, scene);
  if (!table.has(of)) names.resize(1);
  std::vector<Pair> voices;
  for (const std::string& name : names) {
    for (const MemberId id : find_members(table, of, name, scene))
      voices.push_back({id, *table.reading().traced.insert(id).first});
  }
  if (voices.empty() || voices.size() > limits::voices)
    table.fail(of,
               fmt::format("gives {} voices, and a sound has from 1 to {}", voices.size(), limits::voices),
               R"(name single members, as in "fan.3")");
  return voices;
}

Sonification SonificationKeys::read(const Table& table, Scene& scene) const {
  Sonification sound{.kind = table[kind],
                     .voices = read_voices(table, scene),
                     .frequencies = table.given(frequencies).value_or(Range{220, 880}),
                     .scale = table[scale],
                     .gain_db = table[gain_db]};
  Subjects subjects;
  for (const Pair& voice : sound.voices) subjects.ids.push_back(voice.a);
  const Structure& simplest = simplest_structure(subjects.ids, scene);
  const auto control_of = [&](const ControlKeys& keys,
                              const std::optional<std::string>& usual = {}) -> Sonification::Control {
    const auto text = table.has(keys.quantity) ? table.given(keys.quantity) : usual;
    if (!text) return {};
    return {to_quantity(table, keys.quantity, *text, subjects, scene), table.given(keys.range)};
  };
  sound.pitch = sound.kind == Kind::tone ? control_of(pitch, fmt::format("speed{}", simplest.bobs.size()))
                                         : control_of(pitch);
  sound.loudness = control_of(loudness);
  sound.pan = control_of(pan);
  if (sound.kind == Kind::notes) {
    sound.when =
        to_quantity(table, when, table.given(when).value_or(simplest.rate_of(0).name()), subjects, scene);
    sound.decay = table[decay];
  }
  std::size_t voices = sound.voices.size();
  for (const Instance<Sonification>& other : scene.all<Sonification>()) voices += other.value.voices.size();
  if (static_cast<double>(voices) * scene.duration > limits::voice_seconds)
    table.fail(
        fmt::format("takes the scene past {} seconds of sound, counting each voice", limits::voice_seconds),
        "use fewer voices, or a shorter scene");
  return sound;
}

void SonificationKeys::describe(const Sonification& sound, const Scene& /*scene*/, Facts& facts) const {
  std::vector<MemberId> members;
  for (const Pair& voice : sound.voices) {
    members.push_back(voice.a);
    if (voice.b != voice.a) members.push_back(voice.b);
  }
  facts.add(kind, sound.kind);
  facts.add(of, members);
  for (const auto& [keys, control] :
       {std::pair(&pitch, &sound.pitch), {&loudness, &sound.loudness}, {&pan, &sound.pan}}) {
    facts.add(keys->quantity, control->quantity);
    facts.add(keys->range, control->range);
  }
  facts.add(frequencies, sound.frequencies);
  facts.add(scale, sound.scale);
  facts.add(gain_db, sound.gain_db);
  if (!sound.when) return;
  facts.add(when, *sound.when);
  facts.add(decay, sound.decay);
}

}  // namespace pendula
