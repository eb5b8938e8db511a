#include "keys/names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "keys/entry.hpp"

namespace pendula {

namespace {

void require_pendulum(const Table& table, const Scene& scene) {
  if (scene.pendulums.empty())
    table.fail("needs a pendulum, and this chapter has none",
               "add a [[chapter.pendulum]], or carry_on = true");
}

}  // namespace

std::vector<MemberId> find_members(const Table& table, const KeySpec& key, const std::string& name,
                                   const Scene& scene) {
  require_pendulum(table, scene);
  std::vector<MemberId> found;
  std::vector<std::string> names;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    names.push_back("\"" + pendulum.name + "\"");
    if (!name.starts_with(pendulum.name)) continue;
    for (std::size_t m = 0; m < pendulum.members.size(); ++m) {
      if (name == pendulum.name || name == scene.name_of({p, m})) found.push_back({p, m});
    }
  }
  if (found.empty()) {
    names.resize(std::min<std::size_t>(names.size(), 12));
    table.fail(key, fmt::format("names \"{}\", but there is no such pendulum", name),
               fmt::format("use {}", listed(names)));
  }
  return found;
}

MemberId read_member(const Table& table, const Key<Names>& key, const Scene& scene) {
  require_pendulum(table, scene);
  const auto names = table.given(key);
  if (!names) return {};
  if (names->size() != 1) table.fail(key, "must name one pendulum");
  return *table.reading().traced.insert(find_members(table, key, names->front(), scene).front()).first;
}

Names read_names(const Table& table, const Key<Names>& key, const Scene& scene) {
  require_pendulum(table, scene);
  Names all;
  for (const Pendulum& pendulum : scene.pendulums) all.push_back(pendulum.name);
  return table.given(key).value_or(all);
}

void note_pair(Scene& scene, const Pair& pair) {
  const auto same = [&](const Pair& known) { return known == pair || known == Pair{pair.b, pair.a}; };
  if (std::ranges::none_of(scene.pairs, same)) scene.pairs.push_back(pair);
}

const Structure& simplest_structure(const std::vector<MemberId>& ids, const Scene& scene) {
  const MemberId id = std::ranges::min(ids, {}, [&](MemberId one) { return scene.member(one).start.size(); });
  return scene.member(id).system->structure();
}

Pair read_pair(const Table& table, const Key<Names>& key, Scene& scene) {
  const Names names = read_names(table, key, scene);
  Pair pair;
  if (names.size() == 1 || names.size() == 2) {
    pair = {find_members(table, key, names.front(), scene).front(),
            find_members(table, key, names.back(), scene).back()};
  }
  if (pair.a == pair.b) table.fail(key, R"(must name two different pendulums, as in ["a", "b"])");
  note_pair(scene, pair);
  table.reading().traced.insert({pair.a, pair.b});
  return pair;
}

std::optional<Pair> given_pair(const Table& table, const Key<Names>& key, Scene& scene) {
  return table.given(key) ? std::optional(read_pair(table, key, scene)) : std::nullopt;
}

}  // namespace pendula
