#include "elements/title.hpp"
#include "picture/elements/words.hpp"

namespace pendula {

PictureBuilder::Finish prepare(const std::vector<Instance<Title>>& titles, PictureBuilder& builder) {
  return prepare_each(titles, [&](const Element& element, const Title& title) {
    return prepare_words(element, title.words, {Depth::behind}, builder);
  });
}

}  // namespace pendula
