#include "data/table_source.hpp"

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <fstream>
#include <vector>

#include "base/error.hpp"
#include "base/handle.hpp"
#include "base/text.hpp"
#include "os/module.hpp"
#include "workbook/entry.hpp"

namespace pendula {
namespace {

using workbook::Sheet;

/// Each by its name, with no extension. phyphox keeps notes on the phone in `meta`, and macOS its own in
/// `__MACOSX`.
std::vector<Sheet> tables_in_zip(const fs::path& file) {
  const Handle<zip_t, zip_discard> archive(zip_open(file.c_str(), ZIP_RDONLY, nullptr));
  if (!archive) throw std::runtime_error("it is cut short or damaged");
  std::vector<Sheet> tables;
  std::size_t room = TableSource::most_packed_bytes;
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive.get(), 0); ++i) {
    zip_stat_t entry;
    if (zip_stat_index(archive.get(), i, 0, &entry) != 0)
      throw std::runtime_error(zip_strerror(archive.get()));
    if (entry.size > room)
      throw std::runtime_error(fmt::format("unpacked, it is larger than the limit of {} MiB",
                                           TableSource::most_packed_bytes >> 20U));
    room -= entry.size;
    const fs::path name = entry.name;
    if (std::string(".csv .tsv .txt .dat ").find(extension_of(name) + " ") == std::string::npos ||
        !name.has_extension() || std::ranges::count(name, "meta") + std::ranges::count(name, "__MACOSX") > 0)
      continue;
    // Reading up to its end has its checksum tested.
    std::string text(entry.size + 1, '\0');
    const Handle<zip_file_t, zip_fclose> packed(zip_fopen_index(archive.get(), i, 0));
    if (!packed) throw std::runtime_error(zip_strerror(archive.get()));
    if (zip_fread(packed.get(), text.data(), text.size()) != static_cast<zip_int64_t>(entry.size))
      throw std::runtime_error("it is damaged");
    text.pop_back();
    tables.push_back({fs::path(name).replace_extension().string(), std::move(text)});
  }
  if (zip_name_locate(archive.get(), "xl/workbook.xml", 0) < 0) return tables;

  constexpr std::size_t most_cells = 50'000'000;
  tables.clear();
  reinterpret_cast<decltype(&pendula_read_workbook)>(function_of_module("workbook", "pendula_read_workbook"))(
      file.string(), most_cells, tables);
  std::erase_if(tables, [](const Sheet& sheet) {
    return sheet.name == "Metadata Device" || sheet.name == "Metadata Time";
  });
  return tables;
}

const Sheet& choose_table(const std::vector<Sheet>& tables, const InputFile& file,
                          const std::optional<std::string>& sheet) {
  if (tables.size() == 1 && !sheet) return tables[0];
  const std::string wanted = folded(sheet.value_or("Raw Data"));
  std::vector<std::string> names;
  for (const Sheet& table : tables) {
    if (folded(table.name) == wanted || folded(table.name + ".csv") == wanted) return table;
    names.push_back('"' + printable(table.name) + '"');
  }
  if (names.empty()) throw InputError(file.where(), fmt::format("{} holds no table", file.path().string()));
  throw InputError(file.where(),
                   sheet ? fmt::format("{} has no table called \"{}\"", file.path().string(), *sheet)
                         : fmt::format("{} holds {} tables", file.path().string(), names.size()),
                   "choose one with 'sheet': " + listed(names));
}

}  // namespace

TableSource::TableSource(const InputFile& file, const std::optional<std::string>& sheet)
    : path_(file.path()), name_(path_.string()), where_(file.where()) {
  if (fs::file_size(path_) > most_bytes)
    throw InputError(where_, name_ + " is larger than the limit of 1 GiB");
  std::string start(4, '\0');
  std::ifstream(path_, std::ios::binary).read(start.data(), std::ssize(start));
  if (start == "\xD0\xCF\x11\xE0")
    throw InputError(where_, name_ + " is a workbook in Excel's old format, or one with a password",
                     "save it as .xlsx or as CSV");
  if (start != "PK\x03\x04") {
    if (sheet)
      throw InputError(where_, name_ + " is neither a workbook nor a zip file, so it has no sheets",
                       "remove 'sheet'");
    return;
  }
  std::vector<Sheet> tables;
  try {
    tables = tables_in_zip(path_);
  } catch (const std::exception& error) {
    throw InputError(where_, fmt::format("cannot read {}: {}", name_, printable(error.what())));
  }
  const Sheet& table = choose_table(tables, file, sheet);
  unpacked_ = std::make_shared<ScratchFolder>();
  name_ += fmt::format(" ({})", printable(table.name));
  write_file(path_ = unpacked_->path() / "table", table.text);
}

}  // namespace pendula
