#include "cli/app.h"

int main(int argc, char** argv) {
  return static_cast<int>(framegate::run_command_line({argv + 1, argv + argc}));
}
