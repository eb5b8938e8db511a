#include "elements/sonification.hpp"
#include <fmt/format.h>
#include <algorithm>
#include "base/text.hpp"

namespace pendula {

std::vector<Pair> SonificationKeys::read_voices(const Table& table, Scene& scene) const {
  for (const auto* key : {&pitch.quantity, &loudness.quantity, &pan.quantity, &when}) {
    if (table.has(*key) && (key != &when || table[kind] == Kind::notes) &&
        subjects_needed(table[*key], scene) == 2)
      return {read_pair(table, of, scene)};
  }
  Names names = read_names(table, of, scene);
  if (!table.has(of) && table[kind] != Kind::clicks) names.resize(1);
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

void SonificationKeys::read_events(const Table& table, const Scene& scene, Sonification& sound) const {
  Names known;
  for (const Pair& voice : sound.voices) {
    const System& own = *scene.member(voice.a).system;
    const Events* events = (own.whole() != nullptr ? *own.whole()->whole_system() : own).events();
    for (const FiringSource& source : events != nullptr ? events->sources() : std::vector<FiringSource>()) {
      if (source.name) known.push_back(*source.name);
    }
  }
  if (known.empty())
    table.fail(kind, R"(is "clicks", but nothing here has an event, a string or a collision)");
  std::erase(known, "");
  sound.events = table.given(event).value_or(Names());
  for (const std::string& name : sound.events) {
    if (std::ranges::count(known, name) > 0) continue;
    const std::string near = suggestion(name, known);
    table.fail(event, fmt::format(R"(names "{}", but nothing that it can hear has that name)", name),
               near.empty() ? "give the event or collision that 'name'" : near);
  }
  sound.decay = table.given(decay).value_or(0.06);
}

Sonification SonificationKeys::read(const Table& table, Scene& scene) const {
  Sonification sound{
      .kind = table[kind],
      .voices = read_voices(table, scene),
      .frequencies = table.given(frequencies)
                         .value_or(table[kind] == Kind::clicks ? Range{1900, 2300} : Range{220, 880}),
      .scale = table[scale],
      .gain_db = table[gain_db]};
  Subjects subjects;
  for (const Pair& voice : sound.voices) subjects.ids.push_back(voice.a);
  const Structure& simplest = simplest_structure(subjects.ids, scene);
  const auto control_of = [&](const ControlKeys& keys,
                              const std::optional<std::string>& usual = {}) -> Sonification::Control {
    const auto own = table.given(keys.quantity);
    const auto text = own ? own : usual;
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
  if (sound.kind == Kind::clicks) read_events(table, scene, sound);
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
  if (sound.when) facts.add(when, *sound.when);
  if (sound.kind == Kind::clicks) facts.add(event, sound.events);
  if (sound.kind != Kind::tone)
    facts.add(decay.name(), Facts::words(sound.decay, decay), Facts::words(decay.fallback(), decay));
}

}  // namespace pendula
