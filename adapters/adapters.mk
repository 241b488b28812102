# wisp inside other engines; see docs/engines.md.

.PHONY: ioquake3 openarena darkplaces test-ioquake3 test-darkplaces bench-engines

Q3_ARCHITECTURE := $(shell uname -m)
Q3_PLUGIN := $(BUILD)/renderer_wisp_$(Q3_ARCHITECTURE).so
Q3_SOURCES := $(wildcard adapters/ioquake3/*.c)

Q3_MODULE_SOURCES := $(Q3_SOURCES) tests/adapters/stock_sprites.c
$(call objects,$(Q3_MODULE_SOURCES)) $(patsubst %.c,$(BUILD)/tidy/%.ok,$(Q3_MODULE_SOURCES)): \
    private HOST_FLAGS += -fPIC -fvisibility=hidden -DARCHITECTURE='"$(Q3_ARCHITECTURE)"'
-include $(patsubst %.o,%.d,$(call objects,$(Q3_SOURCES)))

ioquake3: $(Q3_PLUGIN)

# It stays loaded across a video restart, and exports none of the library's names.
$(Q3_PLUGIN): $(call objects,$(Q3_SOURCES)) $(BUILD)/libwisp.a
	$(LINK) -shared -Wl,-z,nodelete,--exclude-libs,ALL $(call package_libs,sdl2) $(LIBRARY_LIBS)

openarena: $(Q3_PLUGIN)
	adapters/ioquake3/openarena.sh $(BUILD) $(BUILD)/openarena +map $(or $(MAP),oa_dm1) $(ARGS)

# DARKPLACES_SOURCE may name a source tree of your own.
DARKPLACES_SOURCE ?= build/sources/darkplaces

darkplaces: $(BUILD)/darkplaces-wisp

build/sources/darkplaces:
	packaging/debian_source.sh --upstream $(@D) darkplaces

$(BUILD)/darkplaces-wisp: $(wildcard adapters/darkplaces/* include/wisp/*.h) $(BUILD)/libwisp.a \
                          | $(DARKPLACES_SOURCE)
	@echo "BUILD $@"
	@CC='$(CC)' adapters/darkplaces/build.sh $(DARKPLACES_SOURCE) $(BUILD)/libwisp.a $@ $(LIBRARY_LIBS)

# Debian's own Python is the one that has its Pillow and NumPy.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3) -B

test-ioquake3: $(Q3_PLUGIN)
	$(call in_xvfb,300) $(PYTHON) tests/adapters/pictures.py ioquake3 $(BUILD)

test-darkplaces: $(BUILD)/libwisp.a
	@if [ -d $(DARKPLACES_SOURCE) ] || $(MAKE) --no-print-directory $(DARKPLACES_SOURCE); then \
	    $(MAKE) --no-print-directory darkplaces && \
	    clang-tidy --quiet adapters/darkplaces/*.c -- -Iinclude -isystem $(DARKPLACES_SOURCE) && \
	    $(call in_xvfb,350) $(PYTHON) tests/adapters/pictures.py darkplaces $(BUILD); \
	else \
	    echo "darkplaces: SKIPPED, as Debian's source package cannot be had"; \
	fi

$(BUILD)/renderer_stock_$(Q3_ARCHITECTURE).so: $(call objects,tests/adapters/stock_sprites.c adapters/ioquake3/stock.c)
	$(LINK) -shared $(call package_libs,sdl2)

bench-engines: $(Q3_PLUGIN) $(BUILD)/renderer_stock_$(Q3_ARCHITECTURE).so darkplaces $(BUILD)/wisp
	$(call in_xvfb,400) $(PYTHON) tests/adapters/thousand.py $(BUILD)
