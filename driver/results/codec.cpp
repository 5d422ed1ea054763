#include "results/codec.h"

#include <limits>

#include "base/text.h"
#include "results/fields.h"

namespace framegate {
namespace {

template <typename T>
concept Optional = requires(T value) { value.has_value(); };
template <typename T>
concept Map = requires { typename T::mapped_type; };
template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::same_as<T, std::string>;
template <typename T>
concept List = !Scalar<T> && requires(T list) { list.emplace_back(); };

template <typename T>
constexpr const char* type_name() {
  if constexpr (std::same_as<T, bool>) {
    return "boolean";
  } else if constexpr (std::is_integral_v<T>) {
    return "integer";
  } else if constexpr (std::is_floating_point_v<T>) {
    return "number";
  } else if constexpr (Scalar<T> || std::is_enum_v<T>) {
    return "string";
  } else {
    return List<T> ? "array" : "object";
  }
}

template <typename T>
bool has_type(const Json& json) {
  if constexpr (std::is_integral_v<T> && !std::same_as<T, bool>) {
    return json.is_number_integer() &&
           std::abs(json.get<double>()) < static_cast<double>(std::numeric_limits<T>::max());
  } else {
    return std::string_view(json.type_name()) == type_name<T>();
  }
}

template <typename T>
Json write(const T& value) {
  if constexpr (Scalar<T> || Map<T>) {
    return value;
  } else if constexpr (std::is_enum_v<T>) {
    return name_of(value);
  } else if constexpr (List<T>) {
    Json list = Json::array();
    for (const auto& item : value) {
      list.push_back(write(item));
    }
    return list;
  } else {
    Json object = Json::object();
    for_each_field(value, [&]<typename Field>(const char* key, const Field& field) {
      if constexpr (!Optional<Field>) {
        object[key] = write(field);
      } else if (field) {
        object[key] = write(*field);
      }
    });
    return object;
  }
}

class Reader {
 public:
  explicit Reader(Strings& mistakes) : mistakes_(mistakes) {}

  template <typename T>
  void read(const Json& json, T& value) {
    if (!has_type<T>(json)) {
      complain(fmt::format("expected {}, found {}", type_name<T>(), shorten(to_text(json), 40)));
    } else if constexpr (Scalar<T>) {
      json.get_to(value);
    } else if constexpr (std::is_enum_v<T>) {
      const auto names = spellings(value);
      value = static_cast<T>(choose(json.get<std::string>(), {names.begin(), names.end()}));
    } else if constexpr (List<T>) {
      for (const Json& item : json) {
        const std::string place = fmt::format("[{}]", value.size());
        read_at(place, item, value.emplace_back());
      }
    } else if constexpr (Map<T>) {
      for (const auto& [key, item] : json.items()) {
        read_at("." + key, item, value[key]);
      }
    } else {
      read_record(json, value);
    }
  }

 private:
  template <typename T>
  void read_at(const std::string& step, const Json& json, T& value) {
    place_ += step;
    read(json, value);
    place_.resize(place_.size() - step.size());
  }

  template <typename T>
  void read_record(const Json& json, T& record) {
    std::vector<std::string_view> known;
    for_each_field(record, [&]<typename Field>(const char* key, Field& field) {
      known.emplace_back(key);
      const Json* found = member(json, key, !Optional<Field>);
      if (found == nullptr) {
        return;
      }
      if constexpr (Optional<Field>) {
        read_at(std::string(".") + key, *found, field.emplace());
      } else {
        read_at(std::string(".") + key, *found, field);
      }
    });
    refuse_others(json, known);
  }

  const Json* member(const Json& object, const char* key, bool required) {
    const auto found = object.find(key);
    if (found == object.end() && required) {
      complain(fmt::format("missing key '{}'", key));
    }
    return found == object.end() ? nullptr : &*found;
  }

  void refuse_others(const Json& object, const std::vector<std::string_view>& known) {
    for (const auto& item : object.items()) {
      if (std::ranges::find(known, item.key()) == known.end()) {
        complain(fmt::format("unknown key '{}'", shorten(item.key(), 60)));
      }
    }
  }

  size_t choose(const std::string& name, const Strings& names) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      complain(fmt::format("'{}' is not one of {}", shorten(name, 60), join(names, ", ")));
      return names.size() - 1;
    }
    return found - names.begin();
  }

  void complain(const std::string& text) {
    mistakes_.push_back(place_.empty() ? text : place_.substr(1) + ": " + text);
  }

  Strings& mistakes_;
  std::string place_;
};

template <typename T>
Json schema_of() {
  Json schema = Json::object();
  schema["type"] = type_name<T>();
  if constexpr (std::is_enum_v<T>) {
    schema["enum"] = spellings(T{});
  } else if constexpr (List<T>) {
    schema["items"] = schema_of<typename T::value_type>();
  } else if constexpr (Map<T>) {
    schema["additionalProperties"] = schema_of<typename T::mapped_type>();
  } else if constexpr (!Scalar<T>) {
    schema["additionalProperties"] = false;
    schema["required"] = Json::array();
    const T record;
    for_each_field(record, [&]<typename Field>(const char* key, const Field& /*field*/) {
      if constexpr (Optional<Field>) {
        schema["properties"][key] = schema_of<typename Field::value_type>();
      } else {
        schema["properties"][key] = schema_of<Field>();
        schema["required"].push_back(key);
      }
    });
  }
  return schema;
}

}  // namespace

Json encode(const Results& results) {
  return write(results);
}

Json encode(const Outcome& outcome) {
  return write(outcome);
}

void decode(const Json& json, Results& results, Strings& mistakes) {
  Reader(mistakes).read(json, results);
  if (results.format != Results().format) {
    mistakes.push_back(fmt::format("format: this framegate reads format {}, not {}",
                                   Results().format, results.format));
  }
}

void decode(const Json& json, Outcome& outcome, Strings& mistakes) {
  Reader(mistakes).read(json, outcome);
}

Json results_schema() {
  Json schema = {{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                 {"title", "framegate results"}};
  schema.update(schema_of<Results>());
  schema["properties"]["format"]["const"] = Results().format;
  return schema;
}

}  // namespace framegate
