#include <CLI/CLI.hpp>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "results/codec.h"
#include "steps/abilities.h"
#include "suite/suite.h"

namespace framegate {

std::string_view bash_completion();
std::string_view zsh_completion();
std::string_view fish_completion();

namespace {

void add_schema(CLI::App& app) {
  const auto which = std::make_shared<std::string>("suite");
  CLI::App& command = *app.add_subcommand("schema", "Print a JSON Schema, or the suite reference");
  command.add_option("OF", *which, "What to describe (suite); `reference` is Markdown")
      ->check(CLI::IsMember({"suite", "results", "reference"}).description(""))
      ->type_name("suite|results|reference");
  command.footer("Example:\n  framegate schema > framegate.schema.json");
  command.callback([which] {
    if (*which == "reference") {
      print(suite_reference(abilities().language));
    } else {
      print(to_text(*which == "suite" ? suite_schema(abilities().language) : results_schema(), 2) +
            "\n");
    }
  });
}

// The choices that a type name such as "stills|timings" spells out.
Strings choices_of(const CLI::Option& option) {
  const std::string type = split(option.get_type_name(), ':')[0];
  return type == lower_case(type) && !type.empty() ? split(type, '|') : Strings();
}

// What may follow `words`, the command line so far. The shell offers files where none fits.
Strings next_words(CLI::App& app, const Strings& words) {
  Strings offers;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (words.empty()) {
      offers.push_back(command->get_name());
    } else if (command->get_name() == words[0]) {
      for (const CLI::Option* option : command->get_options()) {
        const Strings choices = choices_of(*option);
        if (option->get_positional()) {
          offers.insert(offers.end(), choices.begin(), choices.end());
        } else if (option->get_name() == words.back() && option->get_type_size() > 0) {
          return choices;
        } else {
          offers.push_back(option->get_name());
        }
      }
    }
  }
  return offers;
}

struct CompletionRequest {
  std::string shell;
  std::string line;
};

void add_completions(CLI::App& app) {
  const auto request = std::make_shared<CompletionRequest>();
  CLI::App& command = *app.add_subcommand("completions", "Print the completion script for a shell");
  command.add_option("SHELL", request->shell, "The shell")
      ->required()
      ->check(CLI::IsMember({"bash", "zsh", "fish"}).description(""))
      ->type_name("bash|zsh|fish");
  command
      .add_option("--after", request->line, "For those scripts: list what may follow these words")
      ->type_name("WORDS");
  command.footer("Example:\n  source <(framegate completions bash)");
  command.callback([request, &app] {
    if (!request->line.empty()) {
      const Strings words = split(trim(request->line), ' ');
      print(join(next_words(app, {words.begin() + 1, words.end()}), "\n") + "\n");
    } else if (request->shell == "bash") {
      print(bash_completion());
    } else {
      print(request->shell == "zsh" ? zsh_completion() : fish_completion());
    }
  });
}

}  // namespace

void add_reference_commands(CLI::App& app) {
  add_schema(app);
  add_completions(app);
}

}  // namespace framegate
