#include "keys/quantity_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "keys/entry.hpp"
#include "keys/names.hpp"

namespace pendula {
namespace {

using Of = Quantity::Of;

/// A name such as "theta2_deg", taken apart.
struct NameParts {
  std::string written;
  /// Without the unit.
  std::string name;
  std::string unit;
  /// Without the number too.
  std::string stem;
  std::optional<std::size_t> bob;

  explicit NameParts(std::string text) : written(std::move(text)), name(lower_case(written)) {
    if (name.ends_with("_deg") || name.ends_with("_rad")) unit = name.substr(name.size() - 4);
    name.resize(name.size() - unit.size());
    if (name == "t") name = "time";
    stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    std::size_t number = 0;
    std::from_chars(name.data() + stem.size(), name.data() + name.size(), number);
    if (stem != name) bob = number - 1;
  }

  /// For one that nearest_in() has given, whether it has the right number too.
  [[nodiscard]] bool names(const Quantity& one) const {
    return one.variable.is_made_up || one.variable.name() == name ||
           (!written.empty() && one.variable.alias == written);
  }

  /// The one of these that it names, or else one that differs from it only in its number.
  [[nodiscard]] std::optional<Quantity> nearest_in(const std::vector<Quantity>& known) const {
    for (const std::string ending : {"", "_deg", "_rad"}) {
      for (const Quantity& one : known) {
        if (one.variable.is_made_up && written == one.variable.stem + ending &&
            (ending.empty() || !one.variable.degree_unit.empty()))
          return Quantity{one.variable, one.of, ending == "_deg"};
      }
    }
    std::optional<Quantity> found;
    for (const Quantity& one : known) {
      if (one.variable.is_made_up || (!unit.empty() && one.variable.degree_unit.empty())) continue;
      const bool is_it = names(one);
      if (is_it || (!found && bob && one.variable.bob && one.variable.stem == stem)) found = one;
      if (is_it) break;
    }
    if (found) found->degrees = unit == "_deg";
    return found;
  }
};

std::string numbering_of(const Structure& structure) {
  return fmt::format("the {}s are numbered from 1 to {}", structure.noun, structure.bobs.size());
}

/// "x1 or y1 (for any link), energy or t". `spellings` gives the names of one quantity.
template <class Spellings>
std::string names_in_words(const std::vector<Quantity>& known, const std::string& noun,
                           const Spellings& spellings) {
  Names numbered;
  Names others;
  for (const Quantity& one : known) {
    if (one.variable.bob > 0) continue;
    std::ranges::copy(spellings(one), std::back_inserter(one.variable.bob ? numbered : others));
  }
  if (numbered.empty()) return listed(others);
  return fmt::format("{} (for any {}){}{}", listed(numbered), noun, others.empty() ? "" : ", ",
                     listed(others));
}

/// Of any of the scene's pendulums.
Names made_up_names(const Scene& scene) {
  Names all;
  for (const Pendulum& pendulum : scene.pendulums) {
    if (!pendulum.members[0].system) continue;
    for (const Observable& one : pendulum.structure().observables) {
      if (one.variable.is_made_up) all.push_back(one.variable.stem);
    }
  }
  return all;
}

struct QuantityParser {
  const std::string& text;
  const QuantityUse& use;
  const Scene& scene;

  [[nodiscard]] Location place_of(const Token& token) const {
    return token.text == text ? use.where : within_text(use.where, token.column);
  }

  /// Those with the fewest bobs first, or if one is enough, those with the most.
  [[nodiscard]] std::vector<const Structure*> structures_of(const Subjects& subjects) const {
    static const Structure none;
    std::vector<const Structure*> all;
    for (std::set<std::size_t> seen; const MemberId id : subjects.ids) {
      if (seen.insert(id.pendulum).second) all.push_back(&scene.pendulums[id.pendulum].structure());
    }
    std::ranges::stable_sort(all, {}, [](const Structure* one) { return one->bobs.size(); });
    if (subjects.match != Subjects::Match::all) std::ranges::reverse(all);
    if (all.empty()) all.push_back(&none);
    return all;
  }

  [[nodiscard]] std::vector<Quantity> known_in(const Structure& structure) const {
    return use.swept ? swing_quantities(structure) : moment_quantities(structure);
  }

  [[nodiscard]] bool is_quantity(const Token& token) const {
    const NameParts parts(token.text.substr(token.text.rfind('.') + 1));
    return std::ranges::any_of(structures_of(use.subjects), [&](const Structure* structure) {
      return std::ranges::any_of(known_in(*structure),
                                 [&](const Quantity& one) { return one.variable.stem == parts.stem; });
    });
  }

  [[noreturn]] void refuse(const Token& token, const Structure& structure) const {
    std::vector<Quantity> known = known_in(structure);
    Names candidates = built_in_names();
    const auto short_name = [](const Quantity& one) { return one.of == Of::clock ? "t" : one.name(); };
    if (use.swept) known.push_back({{use.swept->name_with_unit()}, Of::setting});
    for (const Quantity& one : known) {
      candidates.push_back(short_name(one));
      if (!one.variable.degree_unit.empty()) candidates.push_back(one.name() + "_deg");
    }
    const auto spellings = [&](const Quantity& one) {
      return one.is_angle() ? Names{one.name(), one.name() + "_deg"} : Names{short_name(one)};
    };
    const std::string near = suggestion(token.text.substr(token.text.rfind('.') + 1), candidates);
    throw InputError(
        place_of(token),
        fmt::format("'{}' has the unknown quantity \"{}\" at column {}", use.path, token.text, token.column),
        near.empty() ? "use " + names_in_words(known, structure.noun, spellings) : near);
  }

  [[nodiscard]] MemberId owner_named(const std::string& name, const Token& token) const {
    Names known;
    for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
      known.push_back(scene.pendulums[p].name);
      for (std::size_t m = 0; m < scene.pendulums[p].members.size(); ++m) {
        if (name == known.back() || name == scene.name_of({p, m})) return {p, m};
      }
    }
    throw InputError(place_of(token),
                     fmt::format("'{}' names \"{}\" at column {}, but there is no such pendulum", use.path,
                                 name, token.column),
                     suggestion(name, known));
  }

  [[nodiscard]] Quantity term(const Token& token) const {
    const std::size_t dot = use.swept ? std::string::npos : token.text.rfind('.');
    const auto owner = dot != std::string::npos ? std::optional(owner_named(token.text.substr(0, dot), token))
                                                : std::nullopt;
    const NameParts parts(token.text.substr(dot + 1));
    if (use.swept) {
      if (lower_case(token.text) == "x") return *use.swept;
      if (const auto setting = parts.nearest_in({*use.swept}); setting && parts.names(*setting))
        return *setting;
    }

    const Subjects subjects = owner ? Subjects{{*owner}} : use.subjects;
    const std::vector<const Structure*> structures = structures_of(subjects);
    const auto has_it = [&](const Structure* structure) {
      const auto near = parts.nearest_in(known_in(*structure));
      return near && parts.names(*near);
    };
    // The one that decides: the first that has it where one is enough, and else the first that lacks it.
    const auto deciding = std::ranges::find(structures, subjects.match != Subjects::Match::all, has_it);
    const Structure& structure = deciding != structures.end() ? **deciding : *structures[0];
    std::optional<Quantity> found = parts.nearest_in(known_in(structure));
    if (!found || (owner && found->of == Of::pair)) refuse(token, structure);
    if (!parts.names(*found)) {
      if (subjects.match != Subjects::Match::any_number || parts.bob >= std::size_t{limits::links})
        throw InputError(place_of(token),
                         fmt::format("'{}' {} \"{}\", but {}", use.path, token.text == text ? "is" : "has",
                                     token.text, numbering_of(structure)));
      found->variable.bob = parts.bob;
    }
    found->owner = owner;
    return *found;
  }
};

}  // namespace

Quantity parse_quantity(const std::string& text, const QuantityUse& use, const Scene& scene) {
  const QuantityParser parser{text, use, scene};
  std::vector<Token> tokens = tokens_of(text);
  std::erase_if(tokens, [](const Token& token) { return token.text == " "; });
  if (const auto call = unknown_function_in(text); call && !parser.is_quantity(*call)) {
    const std::string near = suggestion(call->text == "ln" ? "log" : call->text, built_in_names());
    throw InputError(
        parser.place_of(*call),
        fmt::format("'{}' has the unknown function \"{}\" at column {}", use.path, call->text, call->column),
        near.empty() ? expression_rules() : near);
  }
  // An unknown name says more than the faults that follow from it.
  for (const Token& token : tokens) {
    if (token.kind != Token::Kind::name) continue;
    if (Quantity alone = parser.term(token); tokens.size() == 1 && !alone.owner) return alone;
  }
  const auto expression = Expression::compile(text, made_up_names(scene));
  if (!expression)
    throw InputError(use.where,
                     fmt::format("'{}' is \"{}\", which is not a whole expression", use.path, text),
                     parse_expression(text).fault.value().remedy);
  std::vector<Quantity> terms;
  for (const Token& name : expression->names()) terms.push_back(parser.term(name));
  return compound_quantity({text, *expression, terms});
}

Quantity to_quantity(const Table& table, const KeySpec& key, const std::string& text,
                     const Subjects& subjects, const Scene& scene, std::size_t item,
                     const std::optional<Quantity>& swept) {
  Quantity quantity =
      parse_quantity(text, {table.where(key, item), table.path_of(key.name), subjects, swept}, scene);
  for (const Quantity& term : quantity.terms()) {
    if (term.owner) table.reading().traced.insert(*term.owner);
  }
  return quantity;
}

int subjects_needed(const std::string& text, const Scene& scene) {
  const Names made_up = made_up_names(scene);
  int count = 0;
  for (const Token& token : tokens_of(text)) {
    if (std::ranges::count(made_up, token.text) > 0) {
      count = std::max(count, 1);
      continue;
    }
    if (token.kind != Token::Kind::name || token.text.find('.') != std::string::npos) continue;
    const std::string name = NameParts(token.text).name;
    count = std::max(count, name == Quantity{}.name() ? 0 : name == separation_quantity().name() ? 2 : 1);
  }
  return count;
}

Quantity to_setting(const Table& table, const KeySpec& key, const std::string& name,
                    const std::vector<Quantity>& settings, const Structure& structure,
                    const std::string& rule) {
  const NameParts parts(trimmed(name));
  const auto found = parts.nearest_in(settings);
  if (!found || (!found->variable.is_made_up && parts.unit.empty() != found->variable.degree_unit.empty())) {
    const auto spellings = [](const Quantity& one) {
      return one.variable.degree_unit.empty() || one.variable.is_made_up
                 ? Names{one.name()}
                 : Names{one.name() + "_deg", one.name() + "_rad"};
    };
    Names made_up;
    for (const Quantity& one : settings) {
      if (one.variable.is_made_up) made_up.push_back(one.name());
    }
    const std::string near = suggestion(name, made_up);
    table.fail(key, rule, near.empty() ? "use " + names_in_words(settings, structure.noun, spellings) : near);
  }
  if (!parts.names(*found)) table.fail(key, fmt::format("is \"{}\", but {}", name, numbering_of(structure)));
  return *found;
}

Quantity to_own_quantity(const Table& table, const KeySpec& key, const std::string& text, MemberId of,
                         const Scene& scene, std::size_t item) {
  Quantity quantity = to_quantity(table, key, text, {{of}}, scene, item);
  if (quantity.needs(Of::pair)) table.fail(key, "is of one pendulum, and a separation needs two");
  return quantity;
}

std::vector<ExpressionText> read_point(const Table& table, const Key<std::vector<ExpressionText>>& key) {
  auto parts = table.given(key).value_or(std::vector<ExpressionText>());
  if (table.has(key) && (parts.size() < 2 || parts.size() > 3))
    table.fail(key, fmt::format("has {}, but needs 2 or 3: x and y, and perhaps z",
                                counted(std::ssize(parts), "value")));
  return parts;
}

std::vector<Quantity> read_point(const Table& table, const Key<std::vector<ExpressionText>>& key, MemberId of,
                                 const Scene& scene) {
  std::vector<Quantity> point;
  for (const ExpressionText& part : read_point(table, key))
    point.push_back(to_own_quantity(table, key, part.text, of, scene, point.size()));
  return point;
}

}  // namespace pendula
