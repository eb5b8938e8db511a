#pragma once

#include <string_view>

namespace pendula {

/// A character, and a LaTeX command for it.
struct TexSymbol {
  enum class Kind {
    letter,
    ordinary,
    binary,
    relation,
    math_accent,
    text_accent,
    /// Of text, and not of maths.
    text,
  };
  std::string_view character;
  std::string_view command;
  Kind kind;
};

/// Null if there is none. Of several commands for one character, the first is the one to write.
[[nodiscard]] const TexSymbol* symbol_for_character(std::string_view character);
[[nodiscard]] const TexSymbol* symbol_for_command(std::string_view command);

/// Of a character or a command.
[[nodiscard]] bool is_relation(std::string_view token);

/// Whether LaTeX can set this character in text with Computer Modern's outline fonts alone.
[[nodiscard]] bool latex_has(std::string_view character);

/// Characters that Unicode has raised and lowered forms of, and those forms in the same order.
struct ScriptForms {
  std::u32string_view plain;
  std::u32string_view scripted;
};
constexpr ScriptForms superscripts{U"0123456789+−=()niT", U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀ"};
constexpr ScriptForms subscripts{U"0123456789+−=()aehijklmnoprstuvx", U"₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"};

}  // namespace pendula
