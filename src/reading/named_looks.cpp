#include "reading/named_looks.hpp"
#include <map>
#include "keys/merge.hpp"
#include "reading/tables/root_keys.hpp"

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
  const Node* backdrop = scene.find("backdrop");
  const bool own_ground = given_background(table.table(keys.video)) ||
                          (backdrop != nullptr && backdrop->find("colors") != nullptr);
  // Its colours would be lost on the other theme's background.
  if ((own_ground || table.has(keys.theme)) &&
      read_theme(table).dark != read_theme({look, section, unnoted}).dark) {
    look.erase("palette");
    look.erase("backdrop");
  } else if (own_ground) {
    look.find("backdrop")->erase("colors");
  }
  fill_in(scene, inherited_entries(look, "palette backdrop style trail"), section);
  return scene;
}

}  // namespace pendula
