#include "studio/edits/mentions.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <glib.h>

#include "base/error.hpp"
#include "base/handle.hpp"
#include "base/text.hpp"
#include "expressions/expression.hpp"
#include "reading/format/key_paths.hpp"
#include "scene/color/colors.hpp"
#include "typeset/markup.hpp"

namespace pendula {

namespace {

/// A piece of a text at which a pendulum can be named.
struct NameSpan {
  std::size_t begin = 0;
  std::size_t size = 0;
  std::string word;
};

bool names_colors(Refers kind) { return kind == Refers::markup || kind == Refers::tex; }

/// What the pattern's first group matches.
std::vector<NameSpan> spans_matching(const char* pattern, const std::string& text) {
  const Handle<GRegex, g_regex_unref> regex(
      g_regex_new(pattern, GRegexCompileFlags{}, GRegexMatchFlags{}, nullptr));
  GMatchInfo* first = nullptr;
  g_regex_match(regex.get(), text.c_str(), GRegexMatchFlags{}, &first);
  std::vector<NameSpan> spans;
  for (const Handle<GMatchInfo, g_match_info_free> match(first); g_match_info_matches(match.get()) != FALSE;
       g_match_info_next(match.get(), nullptr)) {
    int begin = 0;
    int end = 0;
    g_match_info_fetch_pos(match.get(), 1, &begin, &end);
    const std::string word = text.substr(begin, end - begin);
    spans.push_back({static_cast<std::size_t>(begin), word.size(), word});
  }
  return spans;
}

/// As in "a.start", "pendulum.a.end", "crowd.spreading" and "parting.a.fan.12", at this place in a text.
void add_spans_of_moment(const std::string& moment, std::size_t at, std::vector<NameSpan>& spans) {
  const std::size_t dot = moment.rfind('.');
  if (dot == std::string::npos) return;
  if (!moment.starts_with("parting.")) {
    const std::size_t first =
        moment.starts_with("pendulum.") && moment.find('.') < dot ? moment.find('.') + 1 : 0;
    return spans.push_back({at + first, dot - first, moment.substr(first, dot - first)});
  }
  const char* pattern =
      std::ranges::count(moment, '.') > 2 ? R"(\.([^.]+(?:\.\d+(?=\.|$))?))" : R"(\.([^.]+))";
  for (NameSpan& span : spans_matching(pattern, moment))
    spans.push_back({at + span.begin, span.size, std::move(span.word)});
}

std::vector<NameSpan> name_spans(const std::string& text, Refers kind) {
  if (kind == Refers::pendulum) return {{0, text.size(), text}};
  if (kind == Refers::tex) return spans_matching(R"(\\(?:text)?color\s*\{([^{}]*)\})", text);
  if (kind == Refers::key) return spans_matching(R"((?i)^pendulum\.([^.]+)\.)", text);
  std::vector<NameSpan> spans;
  if (kind == Refers::markup) {
    // From the start of a tag, or from the last match, over whole attributes to one that holds a colour.
    spans = spans_matching(R"re((?:<\w+|\G(?!\A))(?:\s+\w+\s*=\s*(?:"[^"]*"|'[^']*'))*?)re"
                           R"re(\s+\w*(?:color|ground)\s*=\s*(?|"([^"]*)"|'([^']*)'))re",
                           text);
    for (NameSpan& span : spans) {
      if (span.word.find('&') != std::string::npos) span.word = plain_words({span.word, Text::Form::markup});
    }
  } else if (kind == Refers::moment) {
    for (std::size_t at = 0; const Token& token : tokens_of(text)) {
      if (token.kind == Token::Kind::name) add_spans_of_moment(token.text, at, spans);
      at += token.text.size();
    }
  } else if (kind == Refers::quantity) {
    for (std::size_t at = 0; const Token& token : tokens_of(text)) {
      const std::size_t dot = token.text.rfind('.');
      if (token.kind == Token::Kind::name && dot != std::string::npos)
        spans.push_back({at, dot, token.text.substr(0, dot)});
      at += token.text.size();
    }
  }
  return spans;
}

/// What follows the name, if the word is that name, or one of its members or bobs.
std::optional<std::string> after_name(const std::string& word, Refers kind, const std::string& name) {
  const std::string part = name + (names_colors(kind) ? ".bob" : ".");
  if (word == name || (word.starts_with(part) && is_position(word.substr(part.size()))))
    return word.substr(name.size());
  return std::nullopt;
}

/// As a colour, "bob1" is a bob of the first pendulum.
bool is_bare_bob(const std::string& word) { return word.starts_with("bob") && is_position(word.substr(3)); }

/// A word with one of these meanings is not taken as a pendulum's name.
bool is_color_word(const std::string& word) {
  return parse_color(word) || word == "ink" || is_bare_bob(word);
}

/// The pendulum that a word means, and what follows its name.
std::optional<std::pair<std::size_t, std::string>> meaning_of(const std::string& word, Refers kind,
                                                              const Scene& scene) {
  if (names_colors(kind) && is_color_word(word)) return std::nullopt;
  for (const std::string& spelling : {word, names_colors(kind) ? lower_case(word) : word}) {
    const auto whole = std::ranges::find(scene.pendulums, spelling, &Pendulum::name);
    if (whole != scene.pendulums.end()) return std::pair(whole - scene.pendulums.begin(), "");
    for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
      if (const auto rest = after_name(spelling, kind, scene.pendulums[i].name)) return std::pair(i, *rest);
    }
  }
  return std::nullopt;
}

void check_fits(const std::string& name, Refers kind) {
  const auto refuse = [&](std::string_view where) {
    throw InputError({},
                     fmt::format("\"{}\" cannot be written in {}, and one names this pendulum", name, where),
                     "start with a letter, and use only letters, digits and _");
  };
  if ((kind == Refers::quantity || kind == Refers::moment) && tokens_of(name + ".x1").size() != 1)
    refuse("an expression");
  if (kind == Refers::tex && name.find_first_of("{}\\%$") != std::string::npos) refuse("a formula");
}

/// For a pendulum that is to be called "blue", say, which as a colour would not mean that pendulum's.
std::string unmistakable_color(const std::string& name, const Scene& scene, std::size_t pendulum) {
  const Pendulum& own = scene.pendulums[pendulum];
  return own.trail.color ? hex_of(*own.trail.color) : fmt::format("{}.bob{}", name, own.bob_count());
}

}  // namespace

bool may_mention(const std::string& text, Refers kind, const std::string& name) {
  return std::ranges::any_of(name_spans(text, kind), [&](const NameSpan& span) {
    return after_name(span.word, kind, name).has_value();
  });
}

bool mentions(const std::string& text, Refers kind, const Scene& scene, std::size_t pendulum) {
  return std::ranges::any_of(name_spans(text, kind), [&](const NameSpan& span) {
    const auto meaning = meaning_of(span.word, kind, scene);
    return meaning ? meaning->first == pendulum
                   : names_colors(kind) && is_bare_bob(span.word) && pendulum == 0;
  });
}

std::string with_new_name(const std::string& text, Refers kind, const Scene& scene, std::size_t pendulum,
                          const std::string& name) {
  std::string result;
  std::size_t copied = 0;
  for (const NameSpan& span : name_spans(text, kind)) {
    const auto meaning = meaning_of(span.word, kind, scene);
    std::string word;
    if (meaning && meaning->first == pendulum) {
      word = name + meaning->second;
      check_fits(word, kind);
      if (names_colors(kind) && is_color_word(word)) word = unmistakable_color(name, scene, pendulum);
    } else if (!meaning && names_colors(kind) && !is_color_word(span.word) &&
               (span.word == name || lower_case(span.word) == name)) {
      // One of CSS's colours, which the new name would take over.
      if (const auto color = web_color(span.word)) word = hex_of(*color);
    }
    if (word.empty()) continue;
    if (kind == Refers::markup) word = Handle<gchar, g_free>(g_markup_escape_text(word.c_str(), -1)).get();
    result.append(text, copied, span.begin - copied).append(word);
    copied = span.begin + span.size;
  }
  return result.append(text, copied);
}

}  // namespace pendula
