#include "elements/illustration.hpp"
#include "base/fingerprint.hpp"
#include "cache/cached_function.hpp"
#include "images/image_file.hpp"
#include "picture/builder.hpp"
#include "picture/elements/footage.hpp"

namespace pendula {
namespace {

Image fit_image(const Context& /*context*/, const InputFile& file, Size room) {
  return load_image(file, room);
}
constexpr CachedFunction fitted_image{"image", keep::in_memory, fit_image};

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Illustration>>& illustrations,
                               PictureBuilder& builder) {
  return prepare_each(
      illustrations, [&](const Element& element, const Illustration& illustration) -> PictureBuilder::Finish {
        if (const auto& playing = illustration.playing)
          return prepare_footage(element, illustration.file, *playing, builder);
        return [&, request = builder.request_box(element, {0, 0, 1, 1})] {
          const Box room = builder.placement(request).box;
          const Size size{static_cast<int>(room.width()), static_cast<int>(room.height())};
          const auto image = fitted_image(builder.context, illustration.file, size).value;
          const Point corner{room.left + std::floor((size.width - image->size.width) / 2.0),
                             room.top + std::floor((size.height - image->size.height) / 2.0)};
          const Box box = Box{0, 0, 1.0 * image->size.width, 1.0 * image->size.height}.moved(corner);
          builder.add(element, {Depth::behind - 1},
                      timed(builder.schedule(element), still({{Bitmap{image, box}, Color{}}})));
        };
      });
}

}  // namespace pendula
