#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "toml/document.hpp"

namespace pendula {

/// A scene's text, which is changed as little as can be: its comments, order and line ends stay.
class SceneText {
 public:
  /// Keys as a Node has them, and for a list's item its position from 0.
  using Path = std::vector<std::string>;

  /// Throws an InputError if it is not TOML.
  SceneText(std::string text, Location file);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Node& document() const { return document_; }
  /// Null if there is nothing there.
  [[nodiscard]] const Node* find(const Path& path) const;
  /// Of the table that starts at this place. It is empty if there is none.
  [[nodiscard]] Path table_at(const Location& where) const;
  /// The same for a text.
  [[nodiscard]] Path text_at(const Location& where) const;

  /// The innermost key or table that a place lies in, or is the name of. It is empty if there is none.
  [[nodiscard]] Path path_at(const Location& where) const;

  /// `literal` is TOML. Tables on the way are made as needed, though not those of a list.
  void set(const Path& path, const std::string& literal);
  /// Adds an item to a list that is written in brackets, at its end.
  void add_item(const Path& list, const std::string& literal);
  /// Adds a table, in the style of its neighbours. Each of `entries` is "key = value".
  void add_table(const Path& path, const std::vector<std::string>& entries);
  void add_to_list(const Path& list, const std::vector<std::string>& entries);
  /// The same for a copy of a table. Returns its path.
  Path add_copy(const Path& list, const Node& table);
  /// Gives an item of a list another position. The comments above a table and in it go with it.
  void move_item(const Path& list, std::size_t from, std::size_t to);
  /// As erase(), and those comments go too.
  void erase_with_comments(const Path& item);
  /// Moves these keys of the top level into the first table of a new list.
  void nest(const std::set<std::string>& keys, const std::string& list);
  /// Takes away a key with its value, or a table with all that is in it. Comments stay, but for those at the
  /// ends of the lines of a table whose header goes.
  void erase(const Path& path);
  /// Rewrites the names of files at these paths, so that they still lead to them from another folder.
  void move_to(const std::filesystem::path& folder, const std::vector<Path>& names);

 private:
  struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  [[nodiscard]] std::size_t offset_of(unsigned line, unsigned column) const;
  [[nodiscard]] Span span_of(const Location& where) const;
  /// With its line end.
  [[nodiscard]] Span line_at(std::size_t offset) const;
  [[nodiscard]] bool is_inline(const Node& node) const;
  [[nodiscard]] std::size_t end_of_entries(const Node& table) const;
  [[nodiscard]] std::size_t end_of(const Node& node) const;
  /// All that belongs to an item of a list, with its comments.
  [[nodiscard]] Span block_of(const Node& item) const;
  [[nodiscard]] std::string newline() const {
    return text_.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  }
  /// The document with a value at `path`. For a list that gains an item, `position` says where.
  [[nodiscard]] Node with(const Path& path, Node value, std::optional<std::size_t> position = {}) const;
  /// Tries a header and its entries after `first_choice`, and then after each table above it.
  bool adopt_under_header(const Path& path, Path first_choice, const std::vector<std::string>& entries,
                          bool in_list, const Node& wanted);
  void find_lines(const Node& node, bool under_header, std::set<std::size_t>& headers,
                  std::vector<Span>& entries) const;
  [[nodiscard]] Span with_blank_line(Span span) const;
  void spans_to_erase(const Node& node, bool with_comments, std::vector<Span>& spans) const;
  /// Takes this text if it parses to `wanted`.
  bool adopt(const std::string& text, const Node& wanted);

  std::string text_;
  Location file_;
  Node document_;
};

/// As a TOML key: in quotes, if it needs them.
[[nodiscard]] std::string key_literal(const std::string& key);
/// As a TOML value, on one line.
[[nodiscard]] std::string value_literal(const Node& value);

/// As a TOML string.
[[nodiscard]] std::string string_literal(const std::string& text);

}  // namespace pendula
