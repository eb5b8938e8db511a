#include "typeset/tex/tex_symbols.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "typeset/characters.hpp"

namespace pendula {
namespace {

using Kind = TexSymbol::Kind;

std::vector<TexSymbol> make_symbols() {
  // clang-format off
  const std::vector<std::pair<Kind, std::vector<std::pair<const char*, const char*>>>> kinds{
    {Kind::letter, {
      {"α", "\\alpha"}, {"β", "\\beta"}, {"γ", "\\gamma"}, {"δ", "\\delta"}, {"ε", "\\varepsilon"},
      {"ϵ", "\\epsilon"}, {"ζ", "\\zeta"}, {"η", "\\eta"}, {"θ", "\\theta"}, {"ϑ", "\\vartheta"},
      {"ι", "\\iota"}, {"κ", "\\kappa"}, {"ϰ", "\\varkappa"}, {"λ", "\\lambda"}, {"μ", "\\mu"}, {"ν", "\\nu"},
      {"ξ", "\\xi"}, {"π", "\\pi"}, {"ϖ", "\\varpi"}, {"ρ", "\\rho"}, {"ϱ", "\\varrho"}, {"σ", "\\sigma"},
      {"ς", "\\varsigma"}, {"τ", "\\tau"}, {"υ", "\\upsilon"}, {"φ", "\\varphi"}, {"ϕ", "\\phi"},
      {"χ", "\\chi"}, {"ψ", "\\psi"}, {"ω", "\\omega"}, {"Γ", "\\Gamma"}, {"Δ", "\\Delta"}, {"Θ", "\\Theta"},
      {"Λ", "\\Lambda"}, {"Ξ", "\\Xi"}, {"Π", "\\Pi"}, {"Σ", "\\Sigma"}, {"Υ", "\\Upsilon"}, {"Φ", "\\Phi"},
      {"Ψ", "\\Psi"}, {"Ω", "\\Omega"}, {"ℓ", "\\ell"}, {"ℏ", "\\hbar"}, {"ℵ", "\\aleph"}, {"ℜ", "\\Re"},
      {"ℑ", "\\Im"}, {"℘", "\\wp"}, {"ı", "\\imath"}, {"ȷ", "\\jmath"}}},
    {Kind::ordinary, {
      {"∞", "\\infty"}, {"∂", "\\partial"}, {"∇", "\\nabla"}, {"∆", "\\Delta"}, {"∀", "\\forall"},
      {"∃", "\\exists"}, {"∄", "\\nexists"}, {"∅", "\\emptyset"}, {"∅", "\\varnothing"}, {"¬", "\\neg"},
      {"¬", "\\lnot"}, {"∠", "\\angle"}, {"△", "\\triangle"}, {"□", "\\square"}, {"✓", "\\checkmark"},
      {"√", "\\surd"}, {"∑", "\\sum"}, {"∏", "\\prod"}, {"∫", "\\int"}, {"∬", "\\iint"}, {"∭", "\\iiint"},
      {"∮", "\\oint"}, {"⋃", "\\bigcup"}, {"⋂", "\\bigcap"}, {"…", "\\ldots"}, {"…", "\\dots"},
      {"⋯", "\\cdots"}, {"⋮", "\\vdots"}, {"⋱", "\\ddots"}, {"⟨", "\\langle"}, {"⟩", "\\rangle"},
      {"⌊", "\\lfloor"}, {"⌋", "\\rfloor"}, {"⌈", "\\lceil"}, {"⌉", "\\rceil"}, {"‖", "\\|"}, {"‖", "\\Vert"},
      {"‖", "\\lVert"}, {"‖", "\\rVert"}, {"|", "\\vert"}, {"|", "\\lvert"}, {"|", "\\rvert"},
      {"{", "\\lbrace"}, {"}", "\\rbrace"}, {"′", "\\prime"}, {"⊤", "\\top"}, {":", "\\colon"}}},
    {Kind::binary, {
      {"±", "\\pm"}, {"∓", "\\mp"}, {"×", "\\times"}, {"÷", "\\div"}, {"·", "\\cdot"}, {"⋅", "\\cdot"},
      {"∙", "\\bullet"}, {"∘", "\\circ"}, {"∗", "\\ast"}, {"⋆", "\\star"}, {"⊕", "\\oplus"},
      {"⊖", "\\ominus"}, {"⊗", "\\otimes"}, {"⊙", "\\odot"}, {"∪", "\\cup"}, {"∩", "\\cap"},
      {"∖", "\\setminus"}, {"∧", "\\wedge"}, {"∧", "\\land"}, {"∨", "\\vee"}, {"∨", "\\lor"},
      {"†", "\\dagger"}}},
    {Kind::relation, {
      {"≈", "\\approx"}, {"≠", "\\neq"}, {"≠", "\\ne"}, {"≤", "\\leq"}, {"≤", "\\le"}, {"≥", "\\geq"},
      {"≥", "\\ge"}, {"⩽", "\\leqslant"}, {"⩾", "\\geqslant"}, {"≪", "\\ll"}, {"≫", "\\gg"},
      {"≲", "\\lesssim"}, {"≳", "\\gtrsim"}, {"≡", "\\equiv"}, {"∼", "\\sim"}, {"≃", "\\simeq"},
      {"≅", "\\cong"}, {"≐", "\\doteq"}, {"≜", "\\triangleq"}, {"∝", "\\propto"}, {"⊥", "\\perp"},
      {"∥", "\\parallel"}, {"∣", "\\mid"}, {"∈", "\\in"}, {"∉", "\\notin"}, {"∋", "\\ni"}, {"⊂", "\\subset"},
      {"⊃", "\\supset"}, {"⊆", "\\subseteq"}, {"⊇", "\\supseteq"}, {"∴", "\\therefore"}, {"∵", "\\because"},
      {"→", "\\rightarrow"}, {"→", "\\to"}, {"←", "\\leftarrow"}, {"←", "\\gets"}, {"↔", "\\leftrightarrow"},
      {"↑", "\\uparrow"}, {"↓", "\\downarrow"}, {"↗", "\\nearrow"}, {"↘", "\\searrow"}, {"⇒", "\\Rightarrow"},
      {"⇐", "\\Leftarrow"}, {"⇔", "\\Leftrightarrow"}, {"↦", "\\mapsto"}, {"⟶", "\\longrightarrow"},
      {"⟵", "\\longleftarrow"}, {"⟹", "\\Longrightarrow"}, {"⟹", "\\implies"}, {"⟺", "\\Longleftrightarrow"},
      {"⟺", "\\iff"}, {"⇌", "\\rightleftharpoons"}}},
    {Kind::math_accent, {
      {"\u0300", "\\grave"}, {"\u0301", "\\acute"}, {"\u0302", "\\hat"}, {"\u0302", "\\widehat"},
      {"\u0303", "\\tilde"}, {"\u0303", "\\widetilde"}, {"\u0304", "\\bar"}, {"\u0305", "\\overline"},
      {"\u0306", "\\breve"}, {"\u0307", "\\dot"}, {"\u0308", "\\ddot"}, {"\u20DB", "\\dddot"},
      {"\u030A", "\\mathring"}, {"\u030C", "\\check"}, {"\u20D7", "\\vec"}, {"\u20D7", "\\overrightarrow"}}},
    {Kind::text_accent, {
      {"\u0300", "\\`"}, {"\u0301", "\\'"}, {"\u0302", "\\^"}, {"\u0303", "\\~"}, {"\u0304", "\\="},
      {"\u0306", "\\u"}, {"\u0307", "\\."}, {"\u0308", "\\\""}, {"\u030A", "\\r"}, {"\u030B", "\\H"},
      {"\u030C", "\\v"}, {"\u0323", "\\d"}, {"\u0327", "\\c"}, {"\u0328", "\\k"}}},
    {Kind::text, {
      {"°", "\\textdegree"}, {"°", "\\degree"}, {"℃", "\\textcelsius"}, {"µ", "\\textmu"}, {"Ω", "\\textohm"},
      {"±", "\\textpm"}, {"×", "\\texttimes"}, {"÷", "\\textdiv"}, {"−", "\\textminus"},
      {"·", "\\textperiodcentered"}, {"•", "\\textbullet"}, {"‰", "\\textperthousand"},
      {"¹", "\\textonesuperior"}, {"²", "\\texttwosuperior"}, {"³", "\\textthreesuperior"},
      {"¼", "\\textonequarter"}, {"½", "\\textonehalf"}, {"¾", "\\textthreequarters"},
      {"←", "\\textleftarrow"}, {"→", "\\textrightarrow"}, {"↑", "\\textuparrow"}, {"↓", "\\textdownarrow"},
      {"$", "\\$"}, {"$", "\\textdollar"}, {"€", "\\texteuro"}, {"€", "\\euro"}, {"£", "\\pounds"},
      {"£", "\\textsterling"}, {"¥", "\\textyen"}, {"¢", "\\textcent"}, {"§", "\\S"}, {"§", "\\textsection"},
      {"¶", "\\P"}, {"¶", "\\textparagraph"}, {"†", "\\dag"}, {"†", "\\textdagger"}, {"‡", "\\ddag"},
      {"‡", "\\textdaggerdbl"}, {"©", "\\copyright"}, {"©", "\\textcopyright"}, {"®", "\\textregistered"},
      {"™", "\\texttrademark"}, {"№", "\\textnumero"}, {"„", "\\quotedblbase"}, {"„", "\\glqq"},
      {"“", "\\grqq"}, {"‚", "\\quotesinglbase"}, {"«", "\\guillemotleft"}, {"«", "\\guillemetleft"},
      {"»", "\\guillemotright"}, {"»", "\\guillemetright"}, {"\"", "\\textquotedbl"},
      {"'", "\\textquotesingle"}, {"–", "\\textendash"}, {"—", "\\textemdash"}, {"“", "\\textquotedblleft"},
      {"”", "\\textquotedblright"}, {"ß", "\\ss"}, {"æ", "\\ae"}, {"Æ", "\\AE"}, {"œ", "\\oe"}, {"Œ", "\\OE"},
      {"ø", "\\o"}, {"Ø", "\\O"}, {"å", "\\aa"}, {"Å", "\\AA"}, {"ł", "\\l"}, {"Ł", "\\L"}, {"ı", "\\i"},
      {"ð", "\\dh"}, {"þ", "\\th"}, {"<", "\\textless"}, {">", "\\textgreater"}, {"|", "\\textbar"}}},
  };
  // clang-format on
  std::vector<TexSymbol> symbols;
  for (const auto& [kind, pairs] : kinds) {
    for (const auto& [character, command] : pairs) symbols.push_back({character, command, kind});
  }
  return symbols;
}

const TexSymbol* find_symbol(std::string_view TexSymbol::*field, std::string_view value) {
  static const std::vector<TexSymbol> symbols = make_symbols();
  const auto found = std::ranges::find(symbols, value, field);
  return found == symbols.end() ? nullptr : &*found;
}

}  // namespace

const TexSymbol* symbol_for_character(std::string_view character) {
  return find_symbol(&TexSymbol::character, character);
}

const TexSymbol* symbol_for_command(std::string_view command) {
  return find_symbol(&TexSymbol::command, command);
}

bool is_relation(std::string_view token) {
  const TexSymbol* symbol = token.starts_with('\\') ? symbol_for_command(token) : symbol_for_character(token);
  return token == "=" || token == "<" || token == ">" ||
         (symbol != nullptr && symbol->kind == TexSymbol::Kind::relation);
}

bool latex_has(std::string_view character) {
  // What LaTeX's UTF-8 tables build from the OT1 encoding.
  constexpr std::string_view characters =
      "¡¸¿ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿĀāĂăĆćĈĉĊċČčĎďĒēĔĕĖėĚěĜĝĞğĠġĢģĤĥ"
      "ĨĩĪīĬĭİıĲĳĴĵĶķĹĺĻļĽľŁłŃńŅņŇňŌōŎŏŐőŒœŔŕŖŗŘřŚśŜŝŞşŠšŢţŤťŨũŪūŬŭŮůŰűŴŵŶŷŸŹźŻżŽžǄǅǆǇǈǉǊǋǌǍǎǏǐǑǒǓǔǢǣ"
      "ǦǧǨǩǰǴǵȘșȚțȲȳȷˆ˙˜ḂḃḍḞḟḠḡḥḰḱḷṃṅṇṛṣṭẎẏẐẑẞỲỳ‐‑‒–—―‘’“”…␣ﬀﬁﬂﬃﬄﬅﬆ\u00A0\u00AD\u200C\uFEFF";
  return code_points(character).size() == 1 && characters.find(character) != std::string_view::npos;
}

}  // namespace pendula
