# make               build/wisp, build/libwisp.a and build/libwisp.so
# make run           the engine; ARGS="..." passes arguments
# make test          the tests; SANITIZE=1 runs them under ASan and UBSan, SANITIZE=thread under TSan
# make test-shipped  the installed files, the examples, the manual and a real window
# make install       under PREFIX (/usr/local) and DESTDIR; also `make uninstall` and `make dist`
# make docs          rewrites the manual's tables from the source
# make bench         what each pass costs
# make lint          clang-format, clang-tidy and shellcheck; `make format` mends the first
# make art           redraws the bundled art
# WERROR=1 makes warnings errors. Nothing here installs packages: ./bootstrap does.

BUILD ?= $(if $(filter thread,$(SANITIZE)),build/thread,$(if $(SANITIZE),build/sanitize,build))
CFLAGS ?= -O2 -g
OBJCOPY ?= objcopy
PKG_CONFIG ?= pkg-config

VERSION := $(shell sed -n 's/^.define WISP_VERSION "\(.*\)"/\1/p' include/wisp/core.h)
# The number rises only if the interface breaks.
SONAME := libwisp.so.0

LIBRARY_PACKAGES := libwebp libwebpdemux libcjson libdeflate
ENGINE_PACKAGES := sdl2 physfs egl stb
ENCODER_PACKAGES := libwebp libwebpmux libdeflate
HEADER_PACKAGES := cglm stb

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
BASE_FLAGS := -std=c11 -I. -Iinclude $(call package_flags,$(LIBRARY_PACKAGES) $(HEADER_PACKAGES))
# The library's loader is a struct of its own; the engine, like most hosts, has a global one.
LIBRARY_FLAGS := $(BASE_FLAGS) -isystem $(BUILD)/glad-library/include -fPIC -fvisibility=hidden
HOST_FLAGS := $(BASE_FLAGS) -isystem $(BUILD)/glad-host/include -D_XOPEN_SOURCE=700 \
              $(call package_flags,$(ENGINE_PACKAGES))
LIBRARY_LIBS := $(call package_libs,$(LIBRARY_PACKAGES)) -lm
# giflib has no pkg-config file on most systems.
ENCODER_LIBS := $(call package_libs,$(ENCODER_PACKAGES)) -lgif $(LIBRARY_LIBS)
ENGINE_LIBS := $(call package_libs,$(ENGINE_PACKAGES)) $(ENCODER_LIBS) -pthread

sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

COMMON_SOURCES := $(wildcard common/*.c)
LIBRARY_SOURCES := $(call sources,sprites renderer)
ENGINE_SOURCES := $(call sources,engine)
ENCODER_SOURCES := $(wildcard encoders/*.c)
ART_SOURCES := $(call sources,assets/art)
TEST_SOURCES := $(call sources,tests)
EXAMPLE_SOURCES := $(wildcard examples/*.c)
HOST_SOURCES := $(ENGINE_SOURCES) $(ENCODER_SOURCES) $(ART_SOURCES) $(TEST_SOURCES) \
                $(EXAMPLE_SOURCES)
SHADERS := $(wildcard shaders/*.glsl shaders/*.vert shaders/*.frag)

COMMON_OBJECTS := $(call objects,$(COMMON_SOURCES))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES)) $(COMMON_OBJECTS) \
                   $(BUILD)/glad-library/gl.o $(BUILD)/shaders.o
ENCODER_OBJECTS := $(call objects,$(ENCODER_SOURCES))

.PHONY: all run test bench lint format art clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/wisp $(BUILD)/libwisp.a $(BUILD)/libwisp.so

run: $(BUILD)/wisp
	$(BUILD)/wisp $(ARGS)

clean:
	rm -rf build

# Generated code

$(BUILD)/glad-library/src/gl.c: GLAD_OPTIONS := --mx
$(BUILD)/glad-%/src/gl.c:
	glad --quiet --reproducible --api gl:core=3.3 --extensions GL_KHR_debug \
	    --out-path $(BUILD)/glad-$* c $(GLAD_OPTIONS)

$(BUILD)/glad-%/gl.o: $(BUILD)/glad-%/src/gl.c
	$(CC) $(CPPFLAGS) $(CFLAGS) $(SANITIZERS) -fPIC -fvisibility=hidden -I$(@D)/include -c $< -o $@

$(BUILD)/shaders.c: shaders/embed.sh $(SHADERS)
	@mkdir -p $(@D)
	sh $^ > $@

$(BUILD)/shaders.o: $(BUILD)/shaders.c shaders/embedded.h
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LIBRARY_FLAGS) -c $< -o $@

# Compiling

GLAD_SOURCES := $(BUILD)/glad-library/src/gl.c $(BUILD)/glad-host/src/gl.c
flags_for = $(if $(filter $(1),$(filter-out tests/picture/inspect.c,$(HOST_SOURCES))),$(HOST_FLAGS),$(LIBRARY_FLAGS))

$(BUILD)/obj/%.o: %.c Makefile | $(GLAD_SOURCES)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(CPPFLAGS) $(CFLAGS) $(WARNINGS) $(SANITIZERS) $(call flags_for,$<) -MMD -MP -c $< -o $@

# On a corrupt JPEG, stb_image before 2.28 overflows its sums, and shifts a zero too far.
$(BUILD)/obj/sprites/formats/stb_build.o: LIBRARY_FLAGS += -fwrapv -fno-sanitize=shift

-include $(patsubst %.o,%.d,$(call objects,$(COMMON_SOURCES) $(LIBRARY_SOURCES) $(HOST_SOURCES)))

# Linking

LINK = @echo "LINK $@" && $(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) $^ -o $@

# One object in which only the wisp_ names are global, so that a host's glad or stb cannot clash.
$(BUILD)/libwisp.a: $(LIBRARY_OBJECTS)
	@echo "AR $@"
	@$(LD) -r $^ -o $(BUILD)/libwisp.o
	@$(OBJCOPY) --localize-hidden $(BUILD)/libwisp.o
	@rm -f $@ && $(AR) rcs $@ $(BUILD)/libwisp.o

$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS)
	$(LINK) -shared -Wl,-soname,$(SONAME) $(LIBRARY_LIBS)

$(BUILD)/libwisp.so: $(BUILD)/$(SONAME)
	@ln -sf $(SONAME) $@

$(BUILD)/wisp: $(call objects,$(ENGINE_SOURCES)) $(ENCODER_OBJECTS) $(COMMON_OBJECTS) \
               $(BUILD)/glad-host/gl.o $(BUILD)/libwisp.a
	$(LINK) $(ENGINE_LIBS)

$(BUILD)/draw-art: $(call objects,$(ART_SOURCES)) $(ENCODER_OBJECTS) $(COMMON_OBJECTS)
	$(LINK) $(ENCODER_LIBS)

art: $(BUILD)/draw-art
	$< assets

# Tests: each file under tests/unit, engine, picture and program is one executable. The first two
# reach inside the library and the engine; the others see only what a host or a user does.

SUPPORT_OBJECTS := $(call objects,$(wildcard tests/support/*.c)) $(ENCODER_OBJECTS)
TEST_LIBS = $(call package_libs,cmocka) $(ENGINE_LIBS)
TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c tests/picture/test_*.c \
                                               tests/engine/test_*.c tests/program/test_*.c))

$(BUILD)/tests/unit/%: $(BUILD)/obj/tests/unit/%.o $(SUPPORT_OBJECTS) $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

PROGRAM_SUPPORT_OBJECTS := $(call objects,$(filter-out tests/program/test_%,$(wildcard tests/program/*.c)))
ENGINE_TEST_OBJECTS := $(call objects,$(filter-out engine/main.c,$(ENGINE_SOURCES))) \
                       $(SUPPORT_OBJECTS) $(PROGRAM_SUPPORT_OBJECTS) $(COMMON_OBJECTS) \
                       $(BUILD)/glad-host/gl.o $(BUILD)/libwisp.a
GL_HOST_OBJECTS := $(SUPPORT_OBJECTS) $(COMMON_OBJECTS) $(BUILD)/glad-host/gl.o \
                   $(call objects,engine/platform/egl.c engine/platform/offscreen.c)

$(BUILD)/tests/picture/%: $(BUILD)/obj/tests/picture/%.o $(GL_HOST_OBJECTS) \
        $(call objects,tests/picture/studio.c tests/picture/yard.c) $(BUILD)/libwisp.a
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

$(BUILD)/tests/engine/%: $(BUILD)/obj/tests/engine/%.o $(ENGINE_TEST_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

$(BUILD)/tests/program/%: $(BUILD)/obj/tests/program/%.o $(SUPPORT_OBJECTS) $(COMMON_OBJECTS) \
        $(PROGRAM_SUPPORT_OBJECTS) $(BUILD)/libwisp.a
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

test: all $(TESTS)
	@tests/run.sh $(BUILD) $(TESTS)

include tests/bench/bench.mk
include tests/bench/live.mk
include tests/fuzz/fuzz.mk
include tests/manual/manual.mk
include tests/package/package.mk
include docs/pictures/pictures.mk
include packaging/packaging.mk

# Checks

C_FILES := $(sort $(shell find include common sprites renderer shaders engine encoders assets tests \
                               examples -name '*.[ch]'))
SCRIPTS := bootstrap .ci/run $(shell find docs packaging shaders tests -name '*.sh')

# Together these halve the time: the analyzer follows a third of its usual number of steps in each
# function, and SDL leaves out the thousands of AVX intrinsics.
TIDY_FLAGS := -Xclang -analyzer-config -Xclang max-nodes=75000 -DSDL_DISABLE_IMMINTRIN_H

$(BUILD)/tidy/%.ok: %.c $(BUILD)/obj/%.o .clang-tidy
	@mkdir -p $(@D)
	@echo "TIDY $<"
	@clang-tidy --quiet $< -- $(call flags_for,$<) $(TIDY_FLAGS) > $@.log 2>&1 || { cat $@.log; exit 1; }
	@mv $@.log $@

lint: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))
	@clang-format --dry-run --Werror $(C_FILES)
	shellcheck -x $(SCRIPTS)

format:
	@clang-format -i $(C_FILES)
