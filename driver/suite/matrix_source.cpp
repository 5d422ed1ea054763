#include <pugixml.hpp>

#include <algorithm>
#include <set>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "suite/matrix.h"

namespace framegate {
namespace {

struct Candidate {
  Json value;
  std::vector<std::string> handles;  // what `only` and `skip` match
};

// "/docs/a.html?x=1" gives "docs-a.html-x-1", fit to be a still's name.
std::string slug(const std::string& path) {
  std::string name;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::isalnum(byte) != 0 || byte >= 0x80 || c == '_' || (c == '.' && !name.empty())) {
      name += c;
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  name.resize(name.size() - (name.ends_with('-') ? 1 : 0));
  return name.empty() ? "index" : name;
}

Candidate page_at(const std::string& url) {
  const size_t slash =
      url.find('/', url.find("://") == std::string::npos ? 0 : url.find("://") + 3);
  const std::string path = slash == std::string::npos ? "/" : url.substr(slash);
  return {{{"id", slug(path)}, {"url", url}, {"path", path}}, {slug(path), path}};
}

Candidate story(const std::string& id, const Json& entry) {
  std::vector<std::string> handles = entry.value("tags", std::vector<std::string>());
  handles.push_back(id);
  return {{{"id", id},
           {"title", entry.value("title", "")},
           {"name", entry.value("name", "")},
           {"path", "/iframe.html?viewMode=story&id=" + id}},
          handles};
}

std::vector<Candidate> read_list(const fs::path& file) {
  std::vector<Candidate> lines;
  for (const std::string& line : split(plain_lines(read_file(file)), '\n')) {
    if (const std::string value(trim(line)); !value.empty() && !value.starts_with('#')) {
      lines.push_back({value, {value}});
    }
  }
  return lines;
}

// A sitemap index names other sitemaps, which are looked for beside it.
std::vector<Candidate> read_sitemap(const fs::path& file, bool may_be_index = true) {
  const std::string text = read_file(file);
  pugi::xml_document document;
  if (const auto parsed = document.load_buffer(text.data(), text.size()); !parsed) {
    throw BadInput("{} is not valid XML: {}", file.string(), parsed.description());
  }
  std::vector<Candidate> pages;
  for (const pugi::xml_node entry : document.document_element().children()) {
    const std::string url(trim(entry.child_value("loc")));
    if (std::string_view(entry.name()) == "url") {
      pages.push_back(page_at(url));
    } else if (may_be_index && std::string_view(entry.name()) == "sitemap") {
      std::ranges::move(read_sitemap(file.parent_path() / fs::path(url).filename(), false),
                        std::back_inserter(pages));
    }
  }
  return pages;
}

// Pages that are listed twice are taken once. Where two paths give one id, as /a-b and /a/b do,
// the later gets a suffix that depends on its path alone.
std::vector<Candidate> distinct_pages(std::vector<Candidate> pages) {
  std::set<std::string> paths;
  std::set<std::string> ids;
  std::vector<Candidate> distinct;
  for (Candidate& page : pages) {
    const std::string path = page.value.at("path");
    const std::string id = page.value.at("id");
    if (paths.insert(path).second) {
      constexpr size_t longest = 150;  // leaves room in a file name
      if (!ids.insert(lower_case(id)).second || id.size() > longest) {
        page.value["id"] = shorten(id, longest) + "-" + sha256(path).substr(0, 6);
      }
      distinct.push_back(std::move(page));
    }
  }
  return distinct;
}

std::vector<Candidate> read_storybook(const fs::path& file) {
  const Json index = parse_json(read_file(file), file.string());
  std::vector<Candidate> stories;
  try {
    for (const auto& [id, entry] :
         index.at(index.contains("stories") ? "stories" : "entries").items()) {
      if (entry.value("type", "story") == "story") {
        stories.push_back(story(id, entry));
      }
    }
  } catch (const Json::exception&) {
    throw BadInput("{} is not a Storybook index, with stories under `entries`", file.string());
  }
  return stories;
}

bool matches(const Candidate& candidate, const Json& globs) {
  return std::ranges::any_of(candidate.handles, [&](const std::string& handle) {
    return std::any_of(globs.begin(), globs.end(),
                       [&](const Json& glob) { return glob_matches(glob, handle); });
  });
}

}  // namespace

Json read_matrix_source(const Json& source, const fs::path& folder) {
  const auto file = [&](const char* key) { return folder / source.at(key).get<std::string>(); };
  std::vector<Candidate> candidates;
  if (source.contains("list")) {
    candidates = read_list(file("list"));
  } else if (source.contains("sitemap")) {
    candidates = distinct_pages(read_sitemap(file("sitemap")));
  } else {
    candidates = read_storybook(file("storybook"));
  }
  Json values = Json::array();
  for (const Candidate& candidate : candidates) {
    if ((!source.contains("only") || matches(candidate, source.at("only"))) &&
        !matches(candidate, source.value("skip", Json::array()))) {
      values.push_back(candidate.value);
    }
  }
  return values;
}

Json stand_in_value(const Json& source) {
  if (source.contains("list")) {
    return "1";
  }
  return source.contains("sitemap") ? page_at("/").value : story("story", Json::object()).value;
}

}  // namespace framegate
