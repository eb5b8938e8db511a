#include "scene/named_looks.hpp"
#include <map>
#include "scene/merge.hpp"
#include "scene/tables/root_keys.hpp"

namespace pendula {

Node with_look(Node scene, const Section& section, const Reading& reading) {
  static const std::map<std::string, std::string_view> files{
#include "looks.inc"
  };
  const auto& keys = keys_of<RootKeys>();
  Reading unnoted{reading.folder, reading.inputs};
  const Table table(scene, section, unnoted);
  if (table[keys.look] == Look::none) return scene;
  Node look = parse_document(files.at(Facts::words(table[keys.look], keys.look) + ".toml"), {});
  look.relocate(table.where(keys.look));
  if (given_background(table.table(keys.video))) look.find("backdrop")->erase("colors");
  fill_in(scene, heritage_of(look, "palette backdrop style trail"), section);
  return scene;
}

}  // namespace pendula
