#include "elements/caption.hpp"
#include "picture/elements/words.hpp"

namespace pendula {

PictureBuilder::Finish prepare(const std::vector<Instance<Caption>>& captions, PictureBuilder& builder) {
  return prepare_each(captions, [&](const Element& element, const Caption& caption) {
    return prepare_words(element, caption.words, {Depth::front, 1}, builder);
  });
}

}  // namespace pendula
