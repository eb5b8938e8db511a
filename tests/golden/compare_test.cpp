#include "golden/compare.hpp"

#include "raster/canvas.hpp"
#include "render/frame_renderer.hpp"
#include "support/catch.hpp"
#include "support/prepared.hpp"
#include "support/scenes.hpp"

using namespace pendula;
using namespace pendula::test;

namespace {

Image frame_of(const std::vector<std::string>& settings) {
  std::vector<std::string> all{"duration=4", "title.text=Double Pendulum, l"};
  all.insert(all.end(), settings.begin(), settings.end());
  return StillRenderer(prepared_scene(released("double", all), {})).draw(200, {});
}

int default_tolerance() { return parse_lesson(double_pendulum(), "s.toml").golden.tolerance; }

}  // namespace

TEST_CASE("The default tolerance fails on the smallest real change") {
  const int height = GENERATE(1080, 360);
  const std::string size =
      "video.size=[" + std::to_string(height * 16 / 9) + "," + std::to_string(height) + "]";
  const std::string pixel = std::to_string(8.0 / height);
  const Image expected = frame_of({size});
  CHECK(compare(expected, frame_of({size}), 0).matches());
  for (const std::string& change : std::vector<std::string>{
           "title.text=Double Pendulum, I", "title.text=Double Pendulum. l",
           "camera.center=[" + pixel + ",0]", "camera.center=[0," + pixel + "]",
           "pendulum.colors=[#58C4E7,green]", "pendulum.colors=[#4EC4DD,green]", "trail.opacity=0.8-10/255",
           "trail.opacity=0.8+10/255", "style.rod_color=#929292", "video.background=#000500"}) {
    CAPTURE(height, change);
    CHECK_FALSE(compare(expected, frame_of({size, change}), default_tolerance()).matches());
  }
}

TEST_CASE("The default tolerance passes another anti-aliasing of the same shapes") {
  const auto [name, time] =
      GENERATE(table<std::string, double>({{"double", 3}, {"chain", 0}, {"butterfly", 20}}));
  const std::string size = GENERATE("[1920,1080]", "[640,360]");
  const PreparedScene prepared =
      prepared_scene(released(name, {"video.size=" + size, "physics.step=0.001"}), {});
  const DisplayList list = prepared.picture.at(time, {});
  const auto drawn = [&](int samples) {
    // Drawn larger and averaged, an edge gets nearly its true coverage in place of Cairo's estimate.
    const Size small = prepared.scene.video.size;
    const Image large({small.width * samples, small.height * samples}, 0xFF000000);
    const Canvas canvas(surface_of(large));
    cairo_scale(canvas.cairo(), samples, samples);
    for (const Item& item : list) {
      cairo_set_source_rgba(canvas.cairo(), item.color.red, item.color.green, item.color.blue,
                            item.color.alpha);
      if (const auto* figure = std::get_if<Figure>(&item.shape)) canvas.draw(*figure);
    }
    canvas.flush();
    Image image(small);
    const Canvas shrunk(surface_of(image));
    cairo_scale(shrunk.cairo(), 1.0 / samples, 1.0 / samples);
    cairo_set_source_surface(shrunk.cairo(), canvas.surface(), 0, 0);
    cairo_paint(shrunk.cairo());
    shrunk.flush();
    return image;
  };
  const Image plain = drawn(1);
  const Image finer = drawn(2);
  CAPTURE(name, size);
  CHECK(compare(plain, finer, 0).largest >= 8);
  CHECK(compare(plain, finer, default_tolerance()).changed == 0);
}
