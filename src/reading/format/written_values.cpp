#include "reading/format/written_values.hpp"

#include <algorithm>
#include "base/text.hpp"
#include "reading/format/format.hpp"
#include "reading/format/key_paths.hpp"

namespace pendula {
namespace {

void add_written_values(const Node& table, const Section& section, std::vector<std::string>& path,
                        std::vector<WrittenValue>& found) {
  for (const Node& entry : table.children) {
    const KeySpec* key = section.find(entry.key);
    if (key == nullptr) continue;
    path.push_back(entry.key);
    if (key->section == nullptr) {
      found.push_back({key, path, &entry});
    } else if (entry.kind == Node::Kind::list) {
      for (std::size_t i = 0; i < entry.children.size(); ++i) {
        path.push_back(std::to_string(i));
        add_written_values(entry.children[i], *key->section, path, found);
        path.pop_back();
      }
    } else {
      add_written_values(entry, *key->section, path, found);
    }
    path.pop_back();
  }
}

/// The last part of a dotted key says so, since no such key has a namesake that takes other text.
bool ends_in_file_key(const std::string& dotted) {
  const std::string name = lower_case(dotted.substr(dotted.rfind('.') + 1));
  return std::ranges::any_of(sections(), [&](const Section* section) {
    const KeySpec* key = section->find(name);
    return key != nullptr && key->names_file;
  });
}

}  // namespace

std::vector<WrittenValue> written_values(const Node& table, const Section& section) {
  std::vector<WrittenValue> found;
  std::vector<std::string> path;
  add_written_values(table, section, path, found);
  return found;
}

std::vector<WrittenValue> files_named_in(const Node& document) {
  std::vector<WrittenValue> found;
  const std::vector<WrittenValue> all = written_values(document, *sections().front());
  for (const WrittenValue& written : all) {
    if (written.key->names_file) found.push_back(written);
    if (written.key->type != Type::values && written.key->name != "first") continue;
    const bool chooses_files = std::ranges::any_of(all, [&](const WrittenValue& key) {
      return key.key->refers == Refers::key && above(key.path) == above(written.path) &&
             ends_in_file_key(key.value->text);
    });
    if (chooses_files && written.key->type == Type::value) found.push_back(written);
    for (std::size_t i = 0; chooses_files && i < written.value->children.size(); ++i)
      found.push_back({written.key, below(written.path, std::to_string(i)), &written.value->children[i]});
  }
  return found;
}

void move_scene(SceneText& text, const std::filesystem::path& folder) {
  std::vector<SceneText::Path> files;
  for (const WrittenValue& name : files_named_in(text.document())) files.push_back(name.path);
  text.move_to(folder, files);
}

}  // namespace pendula
