// Rewrites what people type into what LaTeX, with Computer Modern alone, sets correctly. Source that LaTeX
// already sets correctly passes through with its meaning unchanged.
#include "typeset/tex/tex_document.hpp"

#include <fmt/format.h>
#include <glib.h>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <utility>

#include "typeset/characters.hpp"
#include "typeset/tex/math_forms.hpp"
#include "typeset/tex/tex_symbols.hpp"
#include "typeset/tex/tex_tokens.hpp"

namespace pendula {
namespace {

using Kind = TexSymbol::Kind;

// One line, with no spaces at its ends. Text symbols would take a maths font's glyph in maths, and a `\\`
// that no environment has redefined would be lost.
constexpr std::string_view preamble =
    R"(\documentclass{article}\usepackage{amsmath,amssymb}\nofiles\makeatletter)"
    R"(\def\pendulaMark#1#2{\hbox to0pt{\vbox to0pt{\vss\hrule height#1pt width#2\relax}\hss}})"
    R"(\def\pendulaRoom#1#2#3#4{\text{\dimen@\f@size pt\pendulaMark{#1}\dimen@)"
    R"(\vrule width0pt height#3\dimen@ depth#4\dimen@\kern#2\dimen@}})"
    R"(\protected\def\pendulaColor#1{\vrule height0.01pt depth0pt width#1pt\kern-#1pt\relax})"
    R"(\protected\def\inset#1#2{\csname pendulaInset#1\endcsname})"
    R"(\protected\def\typed#1#2{\ifmmode#1\else\ifdim\fontdimen3\font=0pt #1\else#2\fi\fi})"
    R"(\let\pendulaSymbol\UseTextSymbol)"
    R"(\def\UseTextSymbol#1#2{\relax\ifmmode\text{\pendulaSymbol{#1}#2}\else\pendulaSymbol{#1}#2\fi})"
    R"(\protected\def\\{\errmessage{A line cannot break here; put the lines in a gathered environment}})"
    R"(\makeatother)";

constexpr std::string_view font_commands =
    R"(\textbf \textit \textsl \textsf \texttt \textrm \textup \textmd \textsc \textnormal \emph)";
constexpr std::string_view text_boxes =
    R"(\text \mbox \hbox \fbox \makebox \framebox \raisebox \llap \rlap \textsuperscript \textsubscript )"
    R"(\parbox \vbox \vtop \shortstack)";
/// These give `\\` and `&` a meaning of their own.
constexpr std::string_view row_commands =
    R"(\substack \shortstack \parbox \vbox \vtop \halign \ialign \ooalign \bordermatrix)";
constexpr std::string_view definitions =
    R"(\def \gdef \edef \xdef \newcommand \renewcommand \providecommand \newenvironment \DeclareMathOperator)";
/// These read on through spaces, quotes and comparisons.
constexpr std::string_view primitives =
    R"(\char \mathchar \symbol \accent \mathaccent \delimiter \catcode \mathcode \ifnum \ifdim \if \ifx \let )"
    R"(\kern \hskip \vrule \hbox \vbox \vtop \raise \lower \font \setbox \advance \multiply \divide \input )"
    R"(\openin \openout \read \spaceskip \penalty \count \dimen \skip \csname \number \romannumeral )"
    R"(\ifcase \ifodd \hrule \wd \ht \dp \fontdimen \spacefactor \sfcode \chardef \mathchardef)";

constexpr std::string_view keywords =
    "plus minus to spread width height depth at scaled by true pt em ex mm cm bp sp fil fill file length "
    "offset";

/// What holds within a group.
struct Scope {
  bool math = false;
  Face face{.family = Face::Family::roman};
  bool italic_maths = true;
  /// The sentence's own lines may break here.
  bool breakable = false;
  /// `\\` and `&` belong to an alignment that the source set up.
  bool in_rows = false;
  /// What is defined here is used somewhere unknown, so only what LaTeX cannot read is rewritten.
  bool in_definition = false;
  /// In the source's own macros or their arguments, which may end up as text or as maths.
  bool in_either_mode = false;
  int depth = 0;
};

void apply_font(std::string_view command, Scope& scope) {
  Face& face = scope.face;
  if (among(command, R"(\textnormal \normalfont \bf \it \rm \sf \tt)")) face = Scope().face;
  if (among(command, R"(\textbf \bfseries \bf \mathbf \boldsymbol)")) face.bold = true;
  if (among(command, R"(\textmd \mdseries)")) face.bold = false;
  if (among(command, R"(\textit \itshape \it \textsl \slshape)")) face.italic = true;
  if (among(command, R"(\textup \upshape)")) face.italic = false;
  if (among(command, R"(\emph \em)")) face.italic = !face.italic;
  if (among(command, R"(\textrm \rmfamily)")) face.family = Face::Family::roman;
  if (among(command, R"(\textsf \sffamily \sf \mathsf)")) face.family = Face::Family::sans;
  if (among(command, R"(\texttt \ttfamily \tt \mathtt)")) face.family = Face::Family::mono;
  if (among(command, R"(\mathrm \mathbf \mathsf \mathtt \operatorname \rm \bf)")) scope.italic_maths = false;
}

/// Whether it is a symbol that takes no argument.
bool is_plain_symbol(std::string_view command) {
  const TexSymbol* symbol = symbol_for_command(command);
  return symbol != nullptr && symbol->kind <= Kind::relation;
}

class Rewriter {
 public:
  Rewriter(const std::string& tex, const Location& where, Shaper& shaper)
      : tokens_(tex), where_(where), shaper_(shaper), japanese_(is_japanese(tex)) {}

  TexDocument document(const TextStyle& style) && {
    const bool sentence = tokens_.is_sentence();
    const std::string fonts =
        std::string(style.bold ? R"(\bfseries\boldmath)" : "") + (style.italic ? R"(\itshape)" : "");
    const std::string body = group({.math = !sentence,
                                    .face = {Face::Family::roman, style.bold, style.italic},
                                    .breakable = sentence || is_all_text()},
                                   "");
    // A box of no height is shipped out with its baseline at the origin.
    return {fmt::format(
                R"({}\protected\def{}{{\pendulaMark{{{}}}{{1pt}}}}{}\begin{{document}}\tracinglostchars=3 )"
                "\\setbox0\\hbox{{{}\n{}%\n{}}}\\ht0=0pt\\shipout\\hbox{{\\box0}}\\end{{document}}\n",
                preamble, gap_command, marks::gap, rooms_, fonts + (sentence ? "%" : "$\\displaystyle"), body,
                sentence ? "" : "$"),
            std::move(insets_), right_to_left_.value_or(false), std::move(colors_)};
  }

 private:
  /// A group that is being rewritten.
  struct Group {
    Scope scope;
    std::string out;
    /// The command that a group opened here would be an argument of, and how many it has had.
    std::string command;
    int arguments = 0;
    /// The primitive that is reading its operands, if any.
    std::string primitive;
    bool has_rows = false;
    bool has_columns = false;
    /// Where `out` has an `&` that aligns only if the group turns out to have rows.
    std::vector<std::size_t> ampersands;
    /// Ends the colours that `\color` has started.
    std::string ending;
  };

  /// Whether the source is one `\text{...}`, and so a sentence in all but name.
  [[nodiscard]] bool is_all_text() const {
    TexTokens rest = tokens_;
    rest.skip_spaces();
    if (!rest.take_if("\\text")) return false;
    rest.take_between("{", "}");
    rest.skip_spaces();
    return rest.done();
  }

  /// Rewrites up to `closer`, which it leaves.
  std::string group(Scope scope, std::string_view closer) {
    if (++scope.depth > deepest_group) throw InputError(where_, "this formula is nested too deeply");
    Group here{scope};
    while (!tokens_.done() && tokens_.peek() != closer && (tokens_.peek() != "}" || closer.empty()))
      step(here);
    here.out += here.ending;
    if (!here.has_rows && !here.has_columns) {
      for (auto at = here.ampersands.rbegin(); at != here.ampersands.rend(); ++at)
        here.out.insert(*at, 1, '\\');
      return here.out;
    }
    if (!scope.math) return R"(\begin{tabular}{@{}c@{}})" + here.out + R"(\end{tabular})";
    return fmt::format(R"(\begin{{{0}}}\relax {1}\end{{{0}}})",
                       here.ampersands.empty() ? "gathered" : "aligned", here.out);
  }

  /// The group, and its closer if the source has one.
  std::string closed_group(const Scope& scope, std::string_view closer) {
    const std::string inside = group(scope, closer);
    return tokens_.take_if(closer) ? inside + std::string(closer) : inside;
  }

  void step(Group& here) {
    const bool after_word = is_control_word(tokens_.peek(-1));
    const std::string token = tokens_.take();
    if (is_space(token)) {
      here.out += token;
      const TexSymbol* before = symbol_for_command(here.command);
      const bool skipped =
          after_word || (before != nullptr && before->kind == Kind::text_accent && here.arguments == 0);
      here.out += tokens_.skip_spaces();
      if (!skipped && here.primitive.empty()) allow_break(here);
      if (!skipped && !operands_go_on()) here.primitive.clear();
      return;
    }
    if (token == "{") return braces(here);
    if (token == "[" && !here.command.empty() && !here.scope.math && !gap_due_) {
      Scope option = here.scope;
      option.breakable = false;
      here.out += token + closed_group(option, "]");
      return;
    }
    if (!among(token, font_commands) && !among(token, R"(\text \/ \unskip)")) mark_gap(here);
    if (among(token, R"($ \( \[)")) return maths(here, token);
    if (token.starts_with('\\')) return command(here, token);
    if (here.primitive.empty() && token != "*" && !among(here.command, definitions)) here.command.clear();
    character(here, token);
  }

  /// Whether what comes next could still belong to a primitive, as the "plus" of `\hskip 1em plus 1em` does.
  [[nodiscard]] bool operands_go_on() const {
    std::string word;
    while (is_alphabetic(tokens_.peek(std::ssize(word))) && word.size() < 8)
      word += tokens_.peek(std::ssize(word))[0];
    return word.empty() || among(word, keywords);
  }

  [[nodiscard]] bool is_operand(const std::string& primitive, const std::string& token) const {
    if (token == "<" || token == ">") return primitive.starts_with("\\if");
    return token == "\"" && !primitive.empty() && among(tokens_.peek(), "0 1 2 3 4 5 6 7 8 9 A B C D E F");
  }

  void allow_break(const Group& here) {
    // Words that run against their sentence stay together, to keep their order.
    if (right_to_left_.value_or(false) && !after_right_to_left_ &&
        !is_right_to_left(first_character(tokens_.peek())))
      return;
    gap_due_ = gap_due_ || (here.scope.breakable && !here.scope.math);
  }

  /// The mark goes as late as it can, since font commands look back across a space for an italic correction.
  void mark_gap(Group& here) {
    if (std::exchange(gap_due_, false) && here.scope.breakable) here.out += gap_command;
  }

  void braces(Group& here) {
    Scope inner = here.scope;
    const std::string& owner = here.command;
    const bool changes_font = here.arguments == 0 && (among(owner, font_commands) || owner == "\\text");
    if (here.arguments == 0) apply_font(owner, inner);
    const int text_argument = among(owner, R"(\raisebox \parbox)") ? 1 : 0;
    if (changes_font || (among(owner, text_boxes) && here.arguments == text_argument)) inner.math = false;
    inner.in_definition =
        inner.in_definition || among(owner, definitions) || among(owner, R"(\symbol \input)");
    has_macros_ = has_macros_ || among(owner, definitions);
    inner.in_either_mode = has_macros_ && !among(owner, R"(\begin \symbol \input \multicolumn)");
    inner.in_rows = among(owner, row_commands);
    inner.breakable = inner.breakable && (owner.empty() || changes_font);
    // A box that is the first thing after a space takes the mark outside it.
    if (!inner.breakable) gap_due_ = false;
    here.out += '{';
    here.out += closed_group(inner, "}");
    if (owner == here.primitive) here.primitive.clear();
    ++here.arguments;
    const bool defined = among(owner, definitions) && here.arguments >= (owner == "\\newenvironment" ? 3 : 2);
    if (changes_font || defined) here.command.clear();
  }

  void maths(Group& here, const std::string& opener) {
    Scope inner = here.scope;
    inner.math = true;
    inner.breakable = inner.in_rows = false;
    const bool doubled =
        opener == "$" && tokens_.peek() == "$" && !tokens_.peek(1).empty() && tokens_.take_if("$");
    const std::string_view closer = opener == "$" ? "$" : opener == "\\(" ? "\\)" : "\\]";
    here.out += doubled || opener == "\\[" ? "$\\displaystyle " : "$";
    here.out += group(inner, closer);
    if (tokens_.take_if(closer)) here.out += "$";
    if (doubled) tokens_.take_if("$");
    here.command.clear();
    here.primitive.clear();
  }

  void command(Group& here, const std::string& token) {
    if (token == "\\")
      throw InputError(where_, "this formula ends with a lone backslash", "delete it, or write \\backslash");
    Scope& scope = here.scope;
    if (among(here.command, definitions) || among(tokens_.peek(-2), R"(\let \string \ifx)")) {
      here.out += token;
      ++here.arguments;
      return;
    }
    here.command = token;
    here.arguments = 0;
    if (among(token, primitives) || token.starts_with("\\pdf")) here.primitive = token;
    if (among(token, R"(\textcolor \color)") && color(here, token)) return;
    if (!scope.in_definition) {
      if (token == "\\begin") return environment(here);
      if (token == "\\\\" || (!scope.in_rows && among(token, R"(\newline \linebreak \par)")))
        return line_break(here);
      if (text_command(here, token)) return;
    }
    here.out += token;
    if (token == "\\left" && !scope.in_definition) {
      Scope inner = scope;
      inner.in_rows = false;
      here.out += tokens_.skip_spaces();
      const std::string delimiter = tokens_.take();
      here.out += math_form(delimiter).value_or(delimiter) + (is_control_word(delimiter) ? " " : "");
      here.out += closed_group(inner, "\\right");
    }
    if (!token.starts_with("\\text") && !token.starts_with("\\math") &&
        !among(token, R"(\emph \boldsymbol \operatorname)")) {
      apply_font(token, scope);
    }
    if (token == "\\ " || among(token, R"(\quad \qquad)")) {
      here.command.clear();
      allow_break(here);
    }
  }

  /// Rules are no atoms, so marking a colour with them leaves the spacing of maths as it is.
  bool color(Group& here, const std::string& token) {
    const bool is_argument = among(tokens_.peek(-2), "^ _") ||
                             (is_control_word(tokens_.peek(-2)) && !is_plain_symbol(tokens_.peek(-2)));
    TexTokens rest = tokens_;
    rest.skip_spaces();
    const std::string digits = rest.take_between("{", "}");
    std::uint32_t rgba = 0;
    if (digits.size() != 8 ||
        std::from_chars(digits.data(), digits.data() + 8, rgba, 16).ptr != digits.data() + 8)
      return false;
    tokens_ = rest;
    tokens_.skip_spaces();
    here.command.clear();
    colors_.push_back(Color::from_hex(rgba >> 8U).faded((rgba & 255U) / 255.0));
    const auto mark = [](std::size_t number) {
      return fmt::format(R"(\pendulaColor{{{}}})", marks::color_end + number);
    };
    const std::string start = mark(colors_.size());
    if (token == "\\color") {
      here.out += start;
      here.ending += mark(0);
      return true;
    }
    if (!tokens_.take_if("{"))
      throw InputError(where_, "this formula has a \\textcolor with no {braces} round what it colours");
    Scope inner = here.scope;
    inner.in_rows = false;
    const std::string inside = start + group(inner, "}") + mark(0);
    if (!tokens_.take_if("}"))
      throw InputError(where_, "this formula has a \\textcolor whose brace is not closed");
    // Braces would make an operator an ordinary symbol, but scripts and arguments need them.
    const bool braced = is_argument || among(tokens_.peek(), "^ _ '");
    here.out += braced ? "{" + inside + "}" : "\\begingroup" + inside + "\\endgroup ";
    if (!braced && !here.scope.math) here.out += "{}";
    return true;
  }

  /// Treats a command for a character that LaTeX lacks, in this mode, as that character.
  bool text_command(Group& here, const std::string& token) {
    const TexSymbol* symbol = symbol_for_command(token);
    if (symbol == nullptr) return false;
    std::string text(symbol->character);
    if (token == "\\k") {
      tokens_.skip_spaces();
      text = composed((tokens_.peek() == "{" ? tokens_.take_between("{", "}") : tokens_.take()) + text);
    } else if (symbol->kind != Kind::text || among(text, "< > |") ||
               (here.scope.math ? among(token, R"(\$ \pounds \S \P \dag \ddag \AA)") : latex_has(text))) {
      return false;
    } else if (is_control_word(token)) {
      tokens_.skip_spaces();
    }
    here.out += inset(text, face_for(text, here.scope));
    here.command.clear();
    return true;
  }

  void environment(Group& here) {
    tokens_.skip_spaces();
    const std::string name = tokens_.take_between("{", "}");
    here.out += "\\begin{" + name + "}";
    if (among(name, "array tabular subarray")) {
      tokens_.skip_spaces();
      if (tokens_.peek() == "[") here.out += fmt::format("[{}]", tokens_.take_between("[", "]"));
      if (tokens_.peek() == "{") here.out += fmt::format("{{{}}}", tokens_.take_between("{", "}"));
    }
    Scope inner = here.scope;
    inner.in_rows = true;
    inner.breakable = false;
    if (among(name, "tabular tabular* minipage")) inner.math = false;
    if (among(name, "math array")) inner.math = true;
    here.out += closed_group(inner, "\\end");
    here.command = "\\end";
  }

  void line_break(Group& here) {
    here.command.clear();
    if (here.scope.in_rows) {
      here.out += "\\\\";
      return;
    }
    tokens_.take_if("*");
    const std::string extra = tokens_.take_between("[", "]");
    tokens_.skip_spaces();
    if (here.scope.breakable && !here.scope.math) {
      here.out += fmt::format(R"(\pendulaMark{{{0}}}{{\dimexpr{0}pt+{1}\relax}})", marks::new_line,
                              extra.empty() ? "0pt" : extra);
    } else if (!tokens_.done() && !among(tokens_.peek(), "} $")) {
      here.has_rows = true;
      here.out += extra.empty() ? R"(\\\relax )" : "\\\\[" + extra + "]";
    }
  }

  void character(Group& here, const std::string& token) {
    const Scope& scope = here.scope;
    if (is_alphabetic(token)) {
      after_right_to_left_ = is_right_to_left(first_character(token));
      if (scope.breakable && !scope.math && !right_to_left_) right_to_left_ = after_right_to_left_;
    }
    if (!is_ascii(token)) {
      here.out += scope.math ? typed_in_maths(token, scope) : typed_in_text(here, token);
    } else if (scope.in_either_mode && among(token, "< > |") && here.primitive.empty() &&
               !follows_command()) {
      here.out += typed_sign(token);
    } else if (scope.in_definition || is_operand(here.primitive, token)) {
      here.out += token;
    } else {
      ascii_character(here, token);
    }
  }

  /// Whether the token just taken could be the argument of a command, as in `\big<`.
  [[nodiscard]] bool follows_command() const {
    return is_control_word(tokens_.peek(is_space(tokens_.peek(-2)) ? -3 : -2));
  }

  /// In text, only the typewriter font has these where ASCII does.
  static std::string typed_sign(const std::string& token) {
    return fmt::format(R"(\typed{}{{\text{}}})", token,
                       token == "<"   ? "less"
                       : token == ">" ? "greater"
                                      : "bar");
  }

  void ascii_character(Group& here, const std::string& token) {
    const Scope& scope = here.scope;
    if (token == "&" && !scope.in_rows) {
      if (scope.math) {
        here.ampersands.push_back(here.out.size());
        here.has_columns = here.has_columns || is_relation(tokens_.peek(is_space(tokens_.peek()) ? 1 : 0));
      }
      here.out += scope.math ? "&" : "\\&";
    } else if (token == "#" && !scope.in_rows && !among(here.command, definitions)) {
      here.out += "\\#";
    } else if (token == "\"" && scope.face.family != Face::Family::mono) {
      here.out += inset(token, scope.face);
    } else if (!scope.math && among(token, "< > |")) {
      here.out += typed_sign(token);
    } else {
      here.out += token;
    }
  }

  std::string typed_in_maths(const std::string& token, const Scope& scope) {
    if (const auto script = script_run(token, superscripts)) return "^{" + *script + "}";
    if (const auto script = script_run(token, subscripts)) return "_{" + *script + "}";
    if (const auto form = math_form(token)) return form->ends_with('}') ? "{" + *form + "}" : *form;
    const std::string text = phrase(token, [](const std::string& next) {
      return is_alphabetic(next) && !math_form(next) && !script_of(next, superscripts) &&
             !script_of(next, subscripts);
    });
    return inset(text, face_for(text, scope));
  }

  std::string typed_in_text(const Group& here, const std::string& token) {
    const TexSymbol* symbol = symbol_for_character(token);
    const bool is_symbol = symbol != nullptr && symbol->kind > Kind::letter && symbol->kind <= Kind::relation;
    const bool lone_greek = g_unichar_get_script(first_character(token)) == G_UNICODE_SCRIPT_GREEK &&
                            symbol_for_character(utf8(first_character(token))) != nullptr &&
                            !is_alphabetic(tokens_.peek(-2)) && !is_alphabetic(tokens_.peek());
    if (latex_has(token)) return token;
    if (const auto form = math_form(token); form && (is_symbol || lone_greek))
      return "\\ensuremath{" + *form + "}";
    std::string text =
        phrase(token, [](const std::string& next) { return !is_ascii(next) && !latex_has(next); });
    if (is_right_to_left(first_character(text))) {
      while (right_to_left_.value_or(false) && among(tokens_.peek(), ". , : ; ! ?")) text += tokens_.take();
      return inset(text, here.scope.face);
    }
    std::string out;
    for (const std::string& part : unbreakable_parts(text)) {
      if (!out.empty() && here.scope.breakable) out += gap_command;
      out += inset(part, here.scope.face);
    }
    return out;
  }

  /// The plain forms of `first` and of the raised, or lowered, characters that follow it.
  std::optional<std::string> script_run(const std::string& first, const ScriptForms& forms) {
    auto run = script_of(first, forms);
    while (run && script_of(tokens_.peek(), forms)) *run += script_of(tokens_.take(), forms).value_or("");
    return run;
  }

  /// `text` and what is shaped together with it. Words that run from the right stay together, to keep their
  /// order.
  std::string phrase(std::string text, bool (*belongs)(const std::string&)) {
    const bool from_right = is_right_to_left(first_character(text));
    while (true) {
      std::ptrdiff_t between = 0;
      while (from_right && (is_space(tokens_.peek(between)) ||
                            among(tokens_.peek(between), "0 1 2 3 4 5 6 7 8 9 . , : ; ! ? - ( ) ' \""))) {
        ++between;
      }
      const std::string next(tokens_.peek(between));
      if (between > 0 ? !is_right_to_left(first_character(next)) : !belongs(next)) return text;
      for (; between >= 0; --between) {
        const std::string token = tokens_.take();
        text += is_space(token) ? " " : token;
      }
    }
  }

  static Face face_for(const std::string& text, const Scope& scope) {
    Face face = scope.face;
    if (scope.math)
      face.italic =
          scope.italic_maths && g_unichar_get_script(first_character(text)) == G_UNICODE_SCRIPT_LATIN;
    return face;
  }

  std::string inset(const std::string& text, Face face) {
    for (const char32_t character : code_points(text)) {
      if (g_unichar_iscntrl(character) != FALSE) refuse_character(character, where_);
    }
    face.japanese = japanese_;
    const std::size_t number = insets_.size();
    const Lettering& shaped = insets_.emplace_back(shaper_.shape(text, where_, 1, INFINITY, face));
    rooms_ += fmt::format(
        R"(\expandafter\def\csname pendulaInset{}\endcsname{{\pendulaRoom{{{}}}{{{:.5f}}}{{{:.5f}}}{{{:.5f}}}}})",
        number, marks::first_inset + number, shaped.advance, std::max(0.0, -shaped.ink.top),
        std::max(0.0, shaped.ink.bottom));
    // The text is there only to be seen in LaTeX's messages.
    return fmt::format(R"({{\inset{{{}}}{{{}}}}})", number, text == "$" ? "\\$" : text);
  }

  TexTokens tokens_;
  const Location& where_;
  Shaper& shaper_;
  bool japanese_;
  bool gap_due_ = false;
  bool has_macros_ = false;
  /// The direction of the sentence, which is that of its first letter, and whether its latest runs from the
  /// right.
  std::optional<bool> right_to_left_;
  bool after_right_to_left_ = false;
  std::vector<Lettering> insets_;
  std::vector<Color> colors_;
  /// Defines the room that each inset takes.
  std::string rooms_;
};

}  // namespace

TexDocument tex_document(const std::string& tex, const Location& where, Shaper& shaper,
                         const TextStyle& style) {
  if (tex.find('\0') != std::string::npos) refuse_character(0, where);
  if (g_utf8_validate(tex.c_str(), -1, nullptr) == FALSE) throw InputError(where, "this text is not UTF-8");
  return Rewriter(tex, where, shaper).document(style);
}

}  // namespace pendula
