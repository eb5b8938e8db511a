#include "typeset/tex/terms.hpp"

#include <map>
#include <utility>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "typeset/tex/tex_symbols.hpp"
#include "typeset/tex/tex_tokens.hpp"

namespace pendula {
namespace {

class TermFinder {
 public:
  TermFinder(const std::string& tex, const Location& where)
      : tokens_(tex), where_(where), has_rows_(tex.find("\\\\") != std::string::npos) {}

  TermedTex run() && {
    while (!tokens_.done()) step();
    if (!open_.empty()) refuse();
    return std::move(made_);
  }

 private:
  struct OpenTerm {
    std::size_t term;
    int depth;
    /// A script needs braces round it.
    bool is_script;
  };

  [[noreturn]] void refuse() const {
    throw InputError(where_, R"(a term is named like this: \term{name}{m g})");
  }

  void add(const std::string& plain, const std::string& colored) {
    made_.plain += plain;
    made_.colored += colored;
  }

  /// Where something is taken out, a command before it must not run into the letters after it.
  [[nodiscard]] std::string gap_after(std::ptrdiff_t back) const {
    return is_control_word(tokens_.peek(-back)) ? " " : "";
  }

  void open_term() {
    const bool is_script = among(last_symbol_, "^ _");
    const std::string gap = gap_after(2);
    tokens_.skip_spaces();
    const std::string name = trimmed(tokens_.take_between("{", "}"));
    tokens_.skip_spaces();
    if (name.empty() || !tokens_.take_if("{")) refuse();
    made_.terms.push_back({name, open_.empty() ? std::nullopt : std::optional(open_.back().term)});
    open_.push_back({made_.terms.size() - 1, depth_, is_script});
    add(is_script ? "{" : gap,
        fmt::format("{}\\textcolor{{#{:06x}}}{{", is_script ? "{" : "", made_.terms.size()));
    if (is_script) ++depth_;
    last_symbol_ = "{";
  }

  void close_term() {
    const bool is_script = open_.back().is_script;
    depth_ = open_.back().depth;
    open_.pop_back();
    add(is_script ? "}" : gap_after(2), is_script ? "}}" : "}");
  }

  void note_relation(const std::string& token) {
    if (depth_ > 0 || fences_ > 0 || !is_relation(token)) return;
    if (made_.relation.empty() || is_chosen_next_) {
      made_.relation = token;
      made_.relations_before = relations_[token];
    }
    is_chosen_next_ = false;
    ++relations_[token];
  }

  void step() {
    const std::string token = tokens_.take();
    if (token == "\\term") return open_term();
    if (token == "}" && !open_.empty() && depth_ == open_.back().depth + (open_.back().is_script ? 1 : 0))
      return close_term();
    if (token == "&" && !has_rows_ && depth_ == 0 && fences_ == 0) {
      is_chosen_next_ = true;
      return add(gap_after(2), gap_after(2));
    }
    if (among(token, R"(\textcolor \color)")) {
      tokens_.skip_spaces();
      return add(token + "{" + tokens_.take_between("{", "}") + "}", " ");
    }
    depth_ += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    fences_ +=
        static_cast<int>(among(token, R"(\left \begin)")) - static_cast<int>(among(token, R"(\right \end)"));
    note_relation(token);
    if (among(
            token,
            R"(\sin \cos \tan \cot \sec \csc \sinh \cosh \tanh \arcsin \arccos \arctan \exp \ln \log \lim \min \max \det)"))
      made_.functions.insert(token);
    if (!is_space(token)) last_symbol_ = token;
    add(token, token);
  }

  TexTokens tokens_;
  const Location& where_;
  bool has_rows_;
  TermedTex made_;
  std::vector<OpenTerm> open_;
  /// Of braces, but those of terms, and of \left and \begin.
  int depth_ = 0;
  int fences_ = 0;
  std::string last_symbol_;
  bool is_chosen_next_ = false;
  std::map<std::string, int> relations_;
};

}  // namespace

TermedTex find_terms(const std::string& tex, const Location& where) { return TermFinder(tex, where).run(); }

}  // namespace pendula
