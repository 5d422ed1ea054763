#include "fence/environment.h"

#include "fence/fonts.h"

namespace framegate {

Places make_places(const fs::path& scratch) {
  Places places{.work = scratch / "work",
                .home = scratch / "home",
                .fonts = scratch / "fonts.conf",
                .temporary = scratch / "tmp"};
  for (const fs::path& folder : {places.work, places.home, places.temporary}) {
    fs::create_directory(folder);
  }
  write_file(places.fonts, font_configuration());
  return places;
}

Environment fence_environment(const FenceSettings& settings, const Places& places,
                              Environment inherited) {
  Environment env = {{"HOME", places.home}, {"TMPDIR", places.temporary},
                     {"USER", fence_user},  {"LOGNAME", fence_user},
                     {"SHELL", "/bin/sh"},  {"LANG", "C.UTF-8"},
                     {"TZ", "UTC"},         {"FONTCONFIG_FILE", places.fonts}};
  // The checkout's owner may be another than the user inside.
  env["GIT_CONFIG_PARAMETERS"] = "'safe.directory=*'";
  env.merge(inherited);
  for (const std::string& name : settings.passed) {
    if (const char* value = std::getenv(name.c_str())) {
      env[name] = value;
    }
  }
  for (const auto& [name, value] : settings.env) {
    env[name] = value;
  }
  return env;
}

}  // namespace framegate
