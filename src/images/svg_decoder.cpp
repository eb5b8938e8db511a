#include <fmt/format.h>
#include <librsvg/rsvg.h>
#include <pugixml.hpp>

#include <stdexcept>

#include "base/handle.hpp"
#include "base/text.hpp"
#include "images/decoders.hpp"

namespace pendula {

namespace {

void check_rsvg(GError* failure) {
  if (const Handle<GError, g_error_free> error(failure); error)
    throw std::runtime_error(fmt::format("cannot be drawn ({})", error->message));
}

struct SvgDocument {
  Handle<RsvgHandle, g_object_unref> handle;
  double width = 0;
  double height = 0;

  explicit SvgDocument(std::string_view bytes) {
    GError* failure = nullptr;
    // With no base address, librsvg loads nothing but data: URLs.
    handle.reset(
        rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(bytes.data()), bytes.size(), &failure));
    check_rsvg(failure);
    rsvg_handle_set_dpi(handle.get(), 96);
    if (rsvg_handle_get_intrinsic_size_in_pixels(handle.get(), &width, &height) == FALSE) {
      RsvgRectangle view{};
      rsvg_handle_get_intrinsic_dimensions(handle.get(), nullptr, nullptr, nullptr, nullptr, nullptr, &view);
      width = view.width;
      height = view.height;
    }
    if (!(width > 0 && height > 0))
      throw std::runtime_error("has no size: give its <svg> a viewBox, or a width and a height");
  }
};

struct LinkFinder : pugi::xml_tree_walker {
  std::vector<std::string> links;
  std::vector<std::string> embedded;

  void add(std::string_view link) {
    link.remove_prefix(std::min(link.find_first_not_of(" \t\n'\""), link.size()));
    if (link.starts_with("data:")) {
      if (const std::size_t comma = link.find(";base64,"); comma != std::string_view::npos)
        embedded.emplace_back(link.substr(comma + 8));
    } else if (!link.empty() && !link.starts_with('#')) {
      links.emplace_back(link.substr(0, link.find_first_of("'\"")));
    }
  }

  void add_after(std::string_view mark, std::string_view text, const char* ends) {
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string_view::npos;) {
      at += mark.size();
      add(text.substr(at, text.find_first_of(ends, at) - at));
    }
  }

  bool for_each(pugi::xml_node& node) override {
    if (node.type() == pugi::node_pi) add_after("href=", node.value(), "?");
    if (node.type() == pugi::node_doctype) add_after(" SYSTEM ", node.value(), ">");
    if (std::string_view(node.parent().name()).ends_with("style")) {
      add_after("url(", node.value(), ")");
      add_after("@import", node.value(), ";");
    }
    for (const pugi::xml_attribute attribute : node.attributes()) {
      // A hyperlink draws nothing.
      if (std::string_view(attribute.name()).ends_with("href") && std::string_view(node.name()) != "a")
        add(attribute.value());
      add_after("url(", attribute.value(), ")");
    }
    return true;
  }
};

}  // namespace

std::vector<std::string> check_svg(std::string_view bytes) {
  pugi::xml_document tree;
  const pugi::xml_parse_result parsed = tree.load_buffer(
      bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_pi | pugi::parse_doctype);
  if (!std::string_view(tree.document_element().name()).ends_with("svg"))
    throw std::runtime_error("is not a PNG, JPEG or SVG file");
  if (!parsed) throw std::runtime_error(fmt::format("is damaged ({})", parsed.description()));
  LinkFinder finder;
  tree.traverse(finder);
  for (const std::string& digits : finder.embedded) {
    if (const std::string inner = from_base64(digits); is_raster(inner)) check_raster(inner);
  }
  static_cast<void>(SvgDocument(bytes));
  return finder.links;
}

Image draw_svg(std::string_view bytes, Size room) {
  const SvgDocument drawing(bytes);
  Image image(fitted_size(drawing.width, drawing.height, room));
  const auto [width, height] = image.size;
  const Handle<cairo_surface_t, cairo_surface_destroy> surface(cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(image.pixels.data()), CAIRO_FORMAT_ARGB32, width, height, 4 * width));
  const Handle<cairo_t, cairo_destroy> cairo(cairo_create(surface.get()));
  cairo_scale(cairo.get(), width / drawing.width, height / drawing.height);
  const RsvgRectangle viewport{0, 0, drawing.width, drawing.height};
  GError* failure = nullptr;
  rsvg_handle_render_document(drawing.handle.get(), cairo.get(), &viewport, &failure);
  check_rsvg(failure);
  cairo_surface_flush(surface.get());
  return image;
}

}  // namespace pendula
