#include "data/zip_file.hpp"

#include <fmt/format.h>
#include <zip.h>

#include <stdexcept>

namespace pendula {

ZipFile::ZipFile(const std::filesystem::path& file) : archive_(zip_open(file.c_str(), ZIP_RDONLY, nullptr)) {
  if (!archive_) throw std::runtime_error("it is cut short or damaged");
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive_.get(), 0); ++i) {
    if (const char* name = zip_get_name(archive_.get(), i, 0)) names_.emplace_back(name);
  }
}

void ZipFile::release(zip* archive) { zip_discard(archive); }

void ZipFile::spend(std::size_t bytes) {
  if (bytes > room_)
    throw std::runtime_error(fmt::format("it unpacks to more than the limit of {} MiB", most_bytes >> 20U));
  room_ -= bytes;
}

std::string ZipFile::read(const std::string& name) {
  zip_stat_t entry;
  if (zip_stat(archive_.get(), name.c_str(), 0, &entry) != 0)
    throw std::runtime_error("it is damaged, and lacks " + name);
  if (entry.encryption_method != ZIP_EM_NONE) throw std::runtime_error("it has a password");
  spend(entry.size);
  // Reading past its end has its checksum tested.
  std::string bytes(entry.size + 1, '\0');
  const Handle<zip_file_t, zip_fclose> packed(zip_fopen_index(archive_.get(), entry.index, 0));
  if (!packed ||
      zip_fread(packed.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(entry.size) ||
      zip_fread(packed.get(), &bytes.back(), 1) != 0)
    throw std::runtime_error("it is damaged");
  bytes.pop_back();
  return bytes;
}

}  // namespace pendula
