#include <iostream>

#include "base/error.h"
#include "fence/keeper.h"

int main(int argc, char** argv) {
  try {
    return framegate::keep({argv + 1, argv + argc});
  } catch (const std::exception& failure) {
    std::cerr << framegate::keeper_mark << failure.what() << '\n';
    return static_cast<int>(framegate::status_of(failure));
  }
}
