# The commands that people type. CMake does the building; docs/contributing.md describes each.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
export BUILD JOBS

# Installs what is missing of the named groups of docker/packages.txt.
need = cmake/packages.sh
ninja = cmake --build $(BUILD) --parallel $(JOBS)

.PHONY: all app perf-container test sanitize lint format bench install deb image clean configured
.NOTPARALLEL:

all: configured
	@$(need) run
	@$(ninja) --target framegate framegate-driver framegate-keeper

app: configured
	@$(ninja) --target reference_app

# The reference suite. ARGS go to `framegate run`.
perf-container:
	@docker/gate.sh $(ARGS)

test: configured
	@$(need) run test
	@$(ninja)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error $(ARGS)

# Not e2e, diff and fence, which test whole programs, nor paired, whose simulations take minutes.
units = async base client image judge project report review screen seed suite tmux
sanitize:
	@$(need) build
	@cmake -S . -B $(BUILD)-sanitized -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None \
	  -DCMAKE_CXX_FLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -w"
	@cmake --build $(BUILD)-sanitized --parallel $(JOBS) --target $(units:=_test)
	printf '%s\n' $(units) | xargs -P $(JOBS) -I@ env $(BUILD)-sanitized/tests/@_test --gtest_brief=1

# FILES narrows these two to some files or folders.
lint: configured
	@$(need) run lint
	@$(ninja) --target npm_packages
	@cmake/lint.sh check $(BUILD) $(FILES)

format:
	@$(need) lint
	@cmake/lint.sh format $(BUILD) $(FILES)

bench: all
	@$(need) bench
	bench/run $(ARGS)

install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)" --strip

deb: all
	@$(need) deb
	cd $(BUILD) && cpack

# The image of `--fence docker`. PACKAGES adds Debian packages that an app needs.
version = $(shell sed -n 's/^project.framegate VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
TAG ?= framegate:$(version)
image:
	$(or $(ENGINE),docker) build --file docker/Dockerfile --tag $(TAG) \
	  --build-arg PACKAGES="$(PACKAGES)" --build-arg SNAPSHOT="$(SNAPSHOT)" $(ARGS) .

clean:
	rm -rf $(BUILD) $(BUILD)-sanitized

configured:
	@$(need) build
	@test -f $(BUILD)/build.ninja || cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING
