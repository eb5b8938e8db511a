#include "reading/tables/language_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "base/text.hpp"

namespace pendula {

namespace {

/// The files of reading/languages, by their names.
const std::map<std::string, Node>& language_files() {
  static const auto all = [] {
    const std::map<std::string, std::string_view> texts{
#include "languages.inc"
    };
    std::map<std::string, Node> documents;
    for (const auto& [name, text] : texts)
      documents.emplace(name.substr(0, name.find('.')), parse_document(text, {name}));
    return documents;
  }();
  return all;
}

/// One key for each word of the English file.
struct WordKeys {
  Section section{"words", "`[words]`"};
  std::list<Key<std::string>> keys;

  WordKeys() {
    for (const Node& word : language_files().at("en").find("words")->children)
      keys.emplace_back(section, word.key, fmt::format("In English, `\"{}\"`.", word.text),
                        KeyOptions<std::string>{.otherwise = "the language's"});
  }
};

}  // namespace

const Section& words_section() { return keys_of<WordKeys>().section; }

Language read_language(const Table& root, const Key<std::string>& key, const Table& words) {
  const std::string tag = replaced(lower_case(root[key]), "_", "-");
  Language language;
  std::vector<std::string> tags;
  for (const auto& [name, file] : language_files()) {
    tags.push_back(name);
    if (name != tag && std::ranges::count(file.find("also")->children, tag, &Node::text) == 0) continue;
    language.tag = name;
    language.code = file.find("code")->text;
    language.voice = file.find("voice")->text;
    language.letter_seconds = file.find("letter_seconds")->number;
    for (const Node& word : file.find("words")->children) language.words[word.key] = word.text;
  }
  if (language.tag.empty())
    root.fail(key, fmt::format("is \"{}\", but must be {}", root[key], listed(tags)),
              "for another language, give its words under [words]");
  language.usual_words = language.words;
  for (const Key<std::string>& word : keys_of<WordKeys>().keys) {
    const auto own = words.given(word);
    if (!own) continue;
    std::string& text = language.words[word.name()];
    if (text.find("{}") != std::string::npos && own->find("{}") == std::string::npos)
      words.fail(word, "needs {} where the value goes");
    if (own->empty() && word.name() == "decimal_mark") words.fail(word, "cannot be empty");
    text = *own;
    words.reading().texts.push_back({text, Text::Form::plain, words.where(word)});
  }
  return language;
}

}  // namespace pendula
