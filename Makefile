# make               build/wisp, build/libwisp.a and build/libwisp.so
# make library       only the last two
# make run           the engine; ARGS="..." passes arguments
# make test          the tests, in a build with assertions; SANITIZE=1 runs them under ASan and UBSan,
#                    and SANITIZE=thread under TSan
# make test-shipped  the installed files, the examples, the manual and a real window
# make install       under PREFIX (/usr/local) and DESTDIR; also `make uninstall` and `make dist`
# make ioquake3      a renderer for ioquake3; `make openarena` plays with it
# make darkplaces    DarkPlaces with wisp linked in
# make windows       cross-builds for Windows; `make test-windows` tests that under Wine
# make docs          rewrites the manual's tables and API reference from the source
# make bench         what each pass costs
# make lint          clang-format, clang-tidy, shellcheck, mypy and the check of the structure;
#                    `make format` mends the first
# make names         rewrites the headers that give the library's internal names a prefix
# make art           redraws the bundled art
# WERROR=1 makes warnings errors, and ASSERT=1 builds with assertions, into build/test.
# NO_WEBP=1 leaves WebP out of the library, and PLAIN_C=1 keeps GCC's extensions out of it.
# Nothing here installs packages: ./bootstrap does.

ifeq ($(SANITIZE),thread)
BUILD ?= build/thread
else ifdef SANITIZE
BUILD ?= build/sanitize
else ifdef ASSERT
BUILD ?= build/test
else
BUILD ?= build
RELEASE_FLAGS := -DNDEBUG
endif
# linux, macos or windows. Only `make windows` sets the last.
SYSTEM := $(if $(findstring apple,$(shell $(CC) -dumpmachine)),macos,linux)
CFLAGS ?= -O2 -g
OBJCOPY ?= objcopy
PKG_CONFIG ?= pkg-config

VERSION := $(shell sed -n 's/^.define WISP_VERSION "\(.*\)"/\1/p' include/wisp/core.h)
# The number rises only if the interface breaks.
SONAME := libwisp.so.0

LIBRARY_PACKAGES := $(if $(NO_WEBP),,libwebpdemux libwebp) libcjson libdeflate
ENGINE_PACKAGES := sdl2 libzip stb $(if $(filter linux,$(SYSTEM)),egl)
ENCODER_PACKAGES := libwebpmux libwebp libdeflate
HEADER_PACKAGES := cglm stb libxxhash

# Other people's headers are system headers, so that their warnings are not ours.
package_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1)))
package_libs = $(shell $(PKG_CONFIG) --libs $(1))

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 \
            -Wno-format-nonliteral $(if $(WERROR),-Werror)
ifeq ($(SANITIZE),thread)
SANITIZERS := -fsanitize=thread
else ifdef SANITIZE
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
              -fno-omit-frame-pointer
endif
BASE_FLAGS := -std=c11 $(RELEASE_FLAGS) -I. -Iinclude \
              $(if $(NO_WEBP),-DWISP_NO_WEBP) $(if $(PLAIN_C),-DWISP_PLAIN_C) \
              $(call package_flags,$(LIBRARY_PACKAGES) $(HEADER_PACKAGES))
# The library's loader is a struct of its own; the engine, like most hosts, has a global one.
LIBRARY_FLAGS := $(BASE_FLAGS) -isystem $(BUILD)/glad-library/include -fPIC -fvisibility=hidden
HOST_FLAGS := $(BASE_FLAGS) -isystem $(BUILD)/glad-host/include \
              $(call package_flags,$(ENGINE_PACKAGES))
# giflib has no pkg-config file on most systems.
UNPACKAGED_LIBS := -lgif -lm
LIBRARY_LIBS := $(call package_libs,$(LIBRARY_PACKAGES)) $(UNPACKAGED_LIBS)
ENCODER_LIBS := $(call package_libs,$(ENCODER_PACKAGES)) $(LIBRARY_LIBS)
ENGINE_LIBS := $(call package_libs,$(ENGINE_PACKAGES)) $(ENCODER_LIBS)

# The end of a file's name says which systems it is for.
NOT_FOR_linux := %_windows.c %_portable.c
NOT_FOR_macos := %_windows.c %_linux.c
NOT_FOR_windows := %_posix.c %_linux.c
sources = $(filter-out $(NOT_FOR_$(SYSTEM)),$(sort $(shell find $(1) -name '*.c')))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

COMMON_SOURCES := $(wildcard common/*.c)
LIBRARY_SOURCES := $(call sources,sprites renderer)
ENGINE_SOURCES := $(call sources,engine)
ENCODER_SOURCES := $(wildcard encoders/*.c)
ART_SOURCES := $(call sources,tools/art)
TEST_SOURCES := $(call sources,tests)
EXAMPLE_SOURCES := $(wildcard examples/*.c)
HOST_SOURCES := $(ENGINE_SOURCES) $(ENCODER_SOURCES) $(ART_SOURCES) $(TEST_SOURCES) \
                $(EXAMPLE_SOURCES)
SHADERS := $(wildcard shaders/*.glsl shaders/*.vert shaders/*.frag)

COMMON_OBJECTS := $(call objects,$(COMMON_SOURCES))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES)) $(COMMON_OBJECTS) $(BUILD)/shaders.o
ENCODER_OBJECTS := $(call objects,$(ENCODER_SOURCES))

.PHONY: all library names run test bench lint format art clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/wisp library

library: $(BUILD)/libwisp.a $(BUILD)/libwisp.so

run: $(BUILD)/wisp
	$(BUILD)/wisp $(ARGS)

clean:
	rm -rf build

# Generated code

GLAD := glad $(file < packaging/glad-options.txt)
GLAD_SOURCES := $(BUILD)/glad-library/include/glad/gl.h $(BUILD)/glad-host/src/gl.c

$(BUILD)/glad-library/include/glad/gl.h: packaging/glad-options.txt
	$(GLAD) --out-path $(BUILD)/glad-library c --mx --header-only

$(BUILD)/glad-host/src/gl.c: packaging/glad-options.txt
	$(GLAD) --out-path $(BUILD)/glad-host c

$(BUILD)/glad-host/gl.o: $(BUILD)/glad-host/src/gl.c
	$(CC) $(CPPFLAGS) $(CFLAGS) $(SANITIZERS) -I$(@D)/include -c $< -o $@

names: $(LIBRARY_OBJECTS)
	packaging/names.sh $(BUILD)

$(BUILD)/shaders.c: shaders/embed.sh $(SHADERS)
	@mkdir -p $(@D)
	sh $^ > $@

$(BUILD)/shaders.o: $(BUILD)/shaders.c shaders/embedded.h
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LIBRARY_FLAGS) -c $< -o $@

# Compiling

# A test that includes the renderer's own headers needs the library's loader, and adds itself here.
LIBRARY_LIKE_SOURCES := $(COMMON_SOURCES) $(LIBRARY_SOURCES)
flags_for = $(if $(filter $(1),$(LIBRARY_LIKE_SOURCES)),$(LIBRARY_FLAGS),$(HOST_FLAGS)) \
            $(if $(filter $(POSIX_SOURCES),$(1)),-D_XOPEN_SOURCE=700)
# Only these see the declarations of POSIX, so a call from anywhere else does not compile.
POSIX_SOURCES := %_posix.c %_linux.c tests/% examples/%

$(BUILD)/obj/%.o: %.c Makefile | $(GLAD_SOURCES)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(CPPFLAGS) $(CFLAGS) $(WARNINGS) $(SANITIZERS) $(call flags_for,$<) -MMD -MP -c $< -o $@

# On a corrupt JPEG, stb_image before 2.28 overflows its sums, and shifts a zero too far.
$(BUILD)/obj/sprites/formats/stb_build.o: LIBRARY_FLAGS += -fwrapv -fno-sanitize=shift

-include $(patsubst %.o,%.d,$(call objects,$(COMMON_SOURCES) $(LIBRARY_SOURCES) $(HOST_SOURCES)))

# Linking

LINK = @echo "LINK $@" && $(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) $^ -o $@

# With GNU's tools, it is one object in which only the public names are global.
$(BUILD)/libwisp.a: $(LIBRARY_OBJECTS)
	@echo "AR $@"
ifeq ($(SYSTEM),linux)
	@$(LD) -r $^ -o $(BUILD)/libwisp.o
	@$(OBJCOPY) --localize-hidden $(BUILD)/libwisp.o
	@rm -f $@ && $(AR) rcs $@ $(BUILD)/libwisp.o
else
	@rm -f $@ && $(AR) qcs $@ $^
endif

$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS)
	$(LINK) -shared -Wl,-soname,$(SONAME) $(LIBRARY_LIBS)

$(BUILD)/libwisp.so: $(BUILD)/$(SONAME)
	@ln -sf $(SONAME) $@

PROGRAM_PARTS := $(call objects,$(ENGINE_SOURCES)) $(ENCODER_OBJECTS) $(COMMON_OBJECTS) \
                 $(BUILD)/glad-host/gl.o $(BUILD)/libwisp.a

$(BUILD)/wisp: $(PROGRAM_PARTS)
	$(LINK) $(ENGINE_LIBS)

$(BUILD)/draw-art: $(call objects,$(ART_SOURCES)) $(ENCODER_OBJECTS) $(COMMON_OBJECTS)
	$(LINK) $(ENCODER_LIBS)

art: $(BUILD)/draw-art
	$< assets

# Tests: each test_*.c is one executable. Those in tests/unit and tests/engine reach inside the
# library and the engine; those in tests/picture and tests/program see what a host or a user does.

# An archive lets each test take only the objects that it calls.
ARCHIVE = @rm -f $@ && $(AR) rcsT $@ $^
helpers_in = $(call objects,$(filter-out $(1)/test_%,$(wildcard $(1)/*.c)))

$(BUILD)/support.a: $(call objects,$(wildcard tests/support/*.c)) $(ENCODER_OBJECTS)
	$(ARCHIVE)

$(BUILD)/program-support.a: $(call helpers_in,tests/program) $(call helpers_in,tests/engine)
	$(ARCHIVE)

$(BUILD)/engine.a: $(call objects,$(filter-out engine/main.c,$(ENGINE_SOURCES))) \
                   $(BUILD)/glad-host/gl.o
	$(ARCHIVE)

$(BUILD)/common.a: $(COMMON_OBJECTS)
	$(ARCHIVE)

HOST_ARCHIVES := $(BUILD)/program-support.a $(BUILD)/engine.a $(BUILD)/support.a $(BUILD)/common.a \
                 $(BUILD)/libwisp.a
TEST_LIBS = $(call package_libs,cmocka) $(ENGINE_LIBS) -pthread
TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))

$(BUILD)/tests/unit/%: $(BUILD)/obj/tests/unit/%.o $(BUILD)/support.a $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

$(BUILD)/tests/engine/%: $(BUILD)/obj/tests/engine/%.o $(HOST_ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

$(BUILD)/tests/program/%: $(BUILD)/obj/tests/program/%.o $(filter-out %/engine.a,$(HOST_ARCHIVES))
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

ifdef RELEASE_FLAGS
test: all
	@$(MAKE) --no-print-directory ASSERT=1 BUILD=$(BUILD)/test test
else
test: all $(TESTS)
	@tests/run.sh $(BUILD) $(TESTS)
endif

include adapters/adapters.mk
include tests/picture/picture.mk
include tests/bench/bench.mk
include tests/fuzz/fuzz.mk
include tests/manual/manual.mk
include tests/package/package.mk
include docs/pictures/pictures.mk
include packaging/packaging.mk
include packaging/windows/windows.mk

# Checks

C_FILES := $(sort $(shell find include common sprites renderer shaders engine encoders tools tests \
                               examples adapters -name '*.[ch]'))
SCRIPTS := bootstrap .ci/run $(shell find adapters docs packaging shaders tests -name '*.sh')

# Together these halve the time: the analyzer follows a third of its usual number of steps in each
# function, and SDL leaves out the thousands of AVX intrinsics.
TIDY_FLAGS := -Xclang -analyzer-config -Xclang max-nodes=75000 -DSDL_DISABLE_IMMINTRIN_H

$(BUILD)/tidy/%.ok: %.c $(BUILD)/obj/%.o .clang-tidy
	@mkdir -p $(@D)
	@echo "TIDY $<"
	@clang-tidy --quiet $< -- $(call flags_for,$<) $(TIDY_FLAGS) > $@.log 2>&1 || { cat $@.log; exit 1; }
	@mv $@.log $@

$(BUILD)/tidy/%_windows.ok: %_windows.c $(wildcard engine/platform/*.h) .clang-tidy
	@mkdir -p $(@D)
	@echo "TIDY $<"
	@clang-tidy --quiet $< -- -std=c11 -I. -Iinclude --target=$(MINGW) $(TIDY_FLAGS) > $@.log 2>&1 || \
	    { cat $@.log; exit 1; }
	@mv $@.log $@

# The analyzer learns from assertions, so it reads the test build.
ifdef RELEASE_FLAGS
lint:
	@$(MAKE) --no-print-directory ASSERT=1 BUILD=$(BUILD)/test lint
else
lint: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter-out adapters/darkplaces/%,$(filter %.c,$(C_FILES))))
	@clang-format --dry-run --Werror $(C_FILES)
	shellcheck -x $(SCRIPTS)
	/usr/bin/python3 -m mypy --strict --cache-dir=$(BUILD)/mypy tests/bench/horde
	/usr/bin/python3 -m mypy --strict --cache-dir=$(BUILD)/mypy --ignore-missing-imports tests/adapters
	tests/structure/check.sh $(BUILD) tests/structure/order.txt
endif

format:
	@clang-format -i $(C_FILES)
