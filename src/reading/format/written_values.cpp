#include "reading/format/written_values.hpp"

#include "reading/format/format.hpp"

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

}  // namespace

std::vector<WrittenValue> written_values(const Node& table, const Section& section) {
  std::vector<WrittenValue> found;
  std::vector<std::string> path;
  add_written_values(table, section, path, found);
  return found;
}

std::vector<WrittenValue> files_named_in(const Node& document) {
  std::vector<WrittenValue> found = written_values(document, *sections().front());
  std::erase_if(found, [](const WrittenValue& written) { return !written.key->names_file; });
  return found;
}

void move_scene(SceneText& text, const std::filesystem::path& folder) {
  std::vector<SceneText::Path> files;
  for (const WrittenValue& name : files_named_in(text.document())) files.push_back(name.path);
  text.move_to(folder, files);
}

}  // namespace pendula
