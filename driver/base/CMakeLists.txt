find_package(OpenSSL REQUIRED COMPONENTS Crypto)

framegate_library(base USES fmt::fmt nlohmann_json::nlohmann_json PRIVATE OpenSSL::Crypto)
target_compile_options(base PRIVATE -O2)
target_compile_definitions(base PRIVATE FRAMEGATE_VERSION="${PROJECT_VERSION}")
