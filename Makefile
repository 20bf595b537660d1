# Short names for the CMake commands. Each first installs the Debian packages that it lacks.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
CMAKE_FLAGS ?=

configure = @cmake -S . -B $(1) -G Ninja --log-level=WARNING -DCMAKE_UNITY_BUILD=ON $(2) $(CMAKE_FLAGS)
# $(call build,FOLDER,CMAKE OPTIONS,TARGETS)
define build
	$(call configure,$(1),$(2))
	@cmake --build $(1) --parallel $(JOBS) --target $(3)
endef
install_packages = @sh cmake/install-packages.sh
run_tests = ctest --parallel $(JOBS) --output-on-failure --no-tests=error --test-dir
memory_sanitizers = address,undefined
sanitized = -DCMAKE_CXX_COMPILER=clang++-19 -DTILEWRIGHT_TESTS=ON -DCMAKE_BUILD_TYPE=Sanitize -DTILEWRIGHT_SANITIZE
libcxx = -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS=-stdlib=libc++ -DCMAKE_UNITY_BUILD=OFF \
	-DTILEWRIGHT_TESTS=ON -DCMAKE_BUILD_TYPE=None '-DCMAKE_CXX_COMPILER_LAUNCHER=$(CURDIR)/cmake/share-headers.py'
mingw = --toolchain cmake/windows/toolchain.cmake

.PHONY: tools demo test test-asan test-tsan test-clang test-package lint lint-files bench docs \
	install package dist dist-linux windows windows-tools clean
# Targets share build folders, and each is parallel in itself.
.NOTPARALLEL:

tools:
	$(install_packages) build
	$(call build,$(BUILD),,tools)

demo: tools
	@cmake --build $(BUILD) --target demo

test:
	$(install_packages) build test
	$(call build,$(BUILD),-DTILEWRIGHT_TESTS=ON,all)
	$(run_tests) $(BUILD)

test-asan:
	$(install_packages) build test sanitize
	$(call build,$(BUILD)-asan,$(sanitized)=$(memory_sanitizers),all)
	$(run_tests) $(BUILD)-asan --exclude-regex cli/docs/

test-tsan:
	$(install_packages) build test sanitize
	$(call build,$(BUILD)-tsan,$(sanitized)=thread,threaded_tests)
	$(run_tests) $(BUILD)-tsan --label-regex threads

test-clang:
	$(install_packages) build test libcxx
	$(call build,$(BUILD)-clang,$(libcxx),all)
	$(run_tests) $(BUILD)-clang --exclude-regex ^cli/

test-package: dist-linux package
	bash tests/package/archive.sh $(BUILD)
	bash tests/package/run.sh $(BUILD)

lint:
	$(install_packages) build test lint
	$(call configure,$(BUILD),-DTILEWRIGHT_TESTS=ON)
	bash .ci/lint $(BUILD) $(JOBS)

# The compiler's checks of test-clang, without making code.
lint-files:
	$(install_packages) build test libcxx
	$(call configure,$(BUILD)-clang,$(libcxx))
	bash .ci/lint-files $(BUILD)-clang $(JOBS)

bench: tools
	$(install_packages) test bench
	$(call build,$(BUILD),-DTILEWRIGHT_TESTS=ON,bench-auto-layers bench-png)
	/usr/bin/python3 tests/bench/run.py $(BUILD)/bin $(TOPICS)

docs: tools
	bash docs/reference.sh $(BUILD)/bin docs

install:
	$(install_packages) build
	$(call build,$(BUILD),,all)
	cmake --install $(BUILD) --prefix $(PREFIX)

package:
	$(install_packages) build package
	$(call build,$(BUILD),,package)

# Linux comes first, so that a machine without MinGW still gets that archive.
dist: dist-linux windows-tools
	@cmake --build $(BUILD)-windows --target archive
	cp $(BUILD)-windows/tilewright-*.zip $(BUILD)

dist-linux:
	$(install_packages) build
	$(call build,$(BUILD),,archive)

windows: windows-tools
	$(install_packages) wine
	bash tests/windows/run.sh $(BUILD)-windows/bin

windows-tools:
	$(install_packages) build mingw
	sh cmake/windows/get-sources.sh $(BUILD)-windows/sources
	$(call build,$(BUILD)-windows,$(mingw),tools)

clean:
	cmake -E rm -rf $(BUILD) $(addprefix $(BUILD)-,asan tsan clang windows fuzz)
