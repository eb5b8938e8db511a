#include "render/open_lesson.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/fingerprint.hpp"
#include "elements/illustration.hpp"
#include "images/image_file.hpp"
#include "picture/elements/footage.hpp"
#include "picture/equations/steps.hpp"
#include "picture/text_colors.hpp"
#include "render/recordings.hpp"
#include "render/sounds.hpp"
#include "typeset/typesetter.hpp"

namespace pendula {

namespace {

MediaChecks media_checks(SoundMeter measure_sound, const Context& context) {
  // Many chapters may show one image.
  const auto images = std::make_shared<std::map<std::filesystem::path, std::vector<Diagnostic>>>();
  const auto check_contents = [images, &context](const Scene& scene) {
    for (const Text& text : scene.texts) static_cast<void>(with_scene_colors(text, scene));
    std::vector<Diagnostic> warnings;
    for (const Instance<Illustration>& illustration : scene.all<Illustration>()) {
      const InputFile& file = illustration.value.file;
      if (!images->contains(file.path())) {
        if (illustration.value.playing) static_cast<void>(footage_of(file, context));
        images->emplace(file.path(),
                        illustration.value.playing ? std::vector<Diagnostic>() : check_image(file));
      }
      std::ranges::copy(images->at(file.path()), std::back_inserter(warnings));
    }
    return warnings;
  };
  return {std::move(measure_sound), check_contents,
          [&context](const InputFile& recording) { return speech_in(recording, context); }};
}

}  // namespace

Lesson open_lesson(const std::filesystem::path& file, const Overrides& overrides, const Context& context,
                   const Provenance& provenance) {
  return load_lesson(file, overrides, provenance, media_checks(seconds_of_sound, context), context);
}

Lesson open_text(std::string_view text, const std::filesystem::path& file, const Overrides& overrides,
                 const Context& context, const Provenance& provenance, const SoundMeter& measure_sound) {
  return parse_lesson(text, file, overrides, provenance, media_checks(measure_sound, context), context);
}

Lesson open_version(const Lesson& lesson, const Picks& picks, const Context& context) {
  Lesson version = lesson.with_picks(picks, media_checks(seconds_of_sound, context), context);
  version.selected = lesson.selected;
  return version;
}

Fonts try_texts_and_images(const Lesson& lesson, const std::vector<std::size_t>& chapters,
                           const Context& context) {
  Fonts fonts;
  std::optional<Typesetter> typesetter;
  std::string typesetter_for;
  std::set<std::filesystem::path> images;
  for (const std::size_t chapter : chapters) {
    context.progress("checking the chapters", static_cast<double>(chapter),
                     static_cast<double>(lesson.chapters.size()));
    const Scene& scene = *lesson.chapters[chapter].scene;
    const Font& font = scene.font;
    if (const std::string key =
            fingerprint(font.family, font.file ? font.file->path().string() : "", scene.language.tag);
        std::exchange(typesetter_for, key) != key)
      typesetter.emplace(font.family, font.file, font.where, scene.language.tag, context);
    // Sizes in markup are limited in proportion to this one, so the largest size is tried.
    for (const Text& text : scene.texts)
      static_cast<void>(typesetter.value().set(with_scene_colors(text, scene), {1000}));
    const SetText set = [&](const Text& text, double size) {
      return typesetter.value().set(with_scene_colors(text, scene), {size});
    };
    for (const Instance<Equation>& equation : scene.all<Equation>())
      static_cast<void>(set_steps(equation.value, equation.value.size, equation.value.stack, set));
    fonts.insert(typesetter.value().fonts().begin(), typesetter.value().fonts().end());
    for (const Instance<Illustration>& illustration : scene.all<Illustration>()) {
      if (!illustration.value.playing && images.insert(illustration.value.file.path()).second)
        static_cast<void>(load_image(illustration.value.file, {256, 256}));
    }
  }
  return fonts;
}

}  // namespace pendula
