#include "physics/symbols.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace pendula {
namespace {

/// In Unicode's mathematical italics, which Latin Modern Math has. Empty for a word.
std::string letter_for(const std::string& word) {
  static const std::map<std::string, std::string> greek{
      {"alpha", "𝛼"}, {"beta", "𝛽"},  {"gamma", "𝛾"}, {"delta", "𝛿"},  {"epsilon", "𝜀"}, {"zeta", "𝜁"},
      {"eta", "𝜂"},   {"theta", "𝜃"}, {"kappa", "𝜅"}, {"lambda", "𝜆"}, {"mu", "𝜇"},      {"nu", "𝜈"},
      {"xi", "𝜉"},    {"rho", "𝜌"},   {"sigma", "𝜎"}, {"tau", "𝜏"},    {"phi", "𝜑"},     {"chi", "𝜒"},
      {"psi", "𝜓"},   {"omega", "𝜔"}, {"Gamma", "Γ"}, {"Delta", "Δ"},  {"Theta", "Θ"},   {"Phi", "Φ"},
      {"Psi", "Ψ"},   {"Omega", "Ω"}, {"h", "ℎ"}};
  if (const auto found = greek.find(word); found != greek.end()) return found->second;
  if (word.size() != 1 || std::isalpha(static_cast<unsigned char>(word[0])) == 0) return "";
  const unsigned code = word[0] >= 'a' ? 0x1D44EU + (word[0] - 'a') : 0x1D434U + (word[0] - 'A');
  return {'\xF0', '\x9D', static_cast<char>(0x80U | ((code >> 6U) & 0x3FU)),
          static_cast<char>(0x80U | (code & 0x3FU))};
}

std::string symbol_for(const std::string& name) {
  std::string stem = name;
  std::string accent;
  for (const auto& [ending, mark] : {std::pair("_dot", "\u0307"), std::pair("_ddot", "\u0308")}) {
    if (!name.ends_with(ending)) continue;
    stem.resize(name.rfind('_'));
    accent = mark;
  }
  const std::string digits = stem.substr(stem.find_last_not_of("0123456789") + 1);
  stem.resize(stem.size() - digits.size());
  if (stem.ends_with('_') && !digits.empty()) stem.pop_back();
  std::string symbol = letter_for(stem);
  if (symbol.empty()) return name;
  symbol += accent;
  for (const char digit : digits)
    symbol += std::array{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"}.at(digit - '0');
  return symbol;
}

}  // namespace

Variable made_up_variable(const std::string& name, const std::string& unit) {
  return {.stem = name, .symbol = symbol_for(name), .unit = unit, .is_made_up = true};
}

}  // namespace pendula
