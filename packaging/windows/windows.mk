# `make windows` cross-builds the program, the library and a zip into build/windows, and
# `make test-windows` tests them under Wine. ./bootstrap windows installs what both need.

MINGW := x86_64-w64-mingw32
WINDOWS_BUILD := build/windows
WINDOWS_LIBRARIES := $(abspath $(WINDOWS_BUILD))/libraries

ifneq ($(SYSTEM),windows)
.PHONY: windows windows-libraries windows-tests test-windows

windows-libraries:
	@packaging/windows/libraries.sh $(WINDOWS_LIBRARIES)

WINDOWS_MAKE = PKG_CONFIG_LIBDIR=$(WINDOWS_LIBRARIES)/lib/pkgconfig PKG_CONFIG_PATH= \
    $(MAKE) --no-print-directory SYSTEM=windows BUILD=$(WINDOWS_BUILD) \
    CC='$(CC_LAUNCHER) $(MINGW)-gcc-posix' AR=$(MINGW)-ar CFLAGS=-O2 \
    PKG_CONFIG='pkg-config --static' CPPFLAGS='-isystem $(WINDOWS_LIBRARIES)/include'

windows: windows-libraries
	+@$(WINDOWS_MAKE) windows-zip

# The program's tests are Linux programs that start wisp.exe. The others are cross-built, except the
# one for the examples' file callbacks, which is about POSIX's errors.
WINE_DRIVERS := $(filter $(BUILD)/tests/program/%,$(TESTS))
WINE_TESTS := $(filter $(BUILD)/tests/unit/% $(BUILD)/tests/picture/%,$(TESTS))
WINE_TESTS := $(patsubst $(BUILD)/%,$(WINDOWS_BUILD)/%,$(filter-out %/test_example_files,$(WINE_TESTS)))

windows-tests: windows
	+@$(WINDOWS_MAKE) $(WINE_TESTS)

test-windows: windows-tests $(WINE_DRIVERS)
	$(call in_xvfb,250) tests/windows/under_wine.sh $(WINDOWS_BUILD) \
	    tests/run.sh $(WINDOWS_BUILD) $(WINE_TESTS) $(WINE_DRIVERS)
	$(call in_xvfb,250) tests/windows/under_wine.sh $(WINDOWS_BUILD) \
	    tests/windows/zip.sh $(WINDOWS_BUILD)/wisp-$(VERSION)-windows.zip

else
WINDOWS_LDFLAGS := -static -L$(WINDOWS_LIBRARIES)/lib
# Threads get the stack that they have on Linux, which tracing light needs.
PROGRAM_LDFLAGS := $(WINDOWS_LDFLAGS) -Wl,--stack,8388608 $(BUILD)/resources.o

# The compiler adds .exe to a program's name. Under the name itself goes a script that starts it in
# Wine, so the rules and the tests are the same as on Linux.
LINK = @echo "LINK $@.exe" && printf '\#!/bin/sh\nexec wine "$$0.exe" "$$@"\n' >$@ && chmod +x $@ && \
       $(CC) $(CFLAGS) $^ -o $@.exe $(PROGRAM_LDFLAGS)

$(BUILD)/resources.o: packaging/windows/wisp.rc packaging/windows/wisp.manifest
	@mkdir -p $(@D)
	@$(MINGW)-windres --preprocessor=$(MINGW)-gcc-posix --preprocessor-arg=-E --preprocessor-arg=-xc $< -o $@

$(BUILD)/wisp $(BUILD)/wisp.com $(TESTS): | $(BUILD)/resources.o

# A double click starts wisp.exe, which opens no console. A terminal prefers wisp.com, and waits for it.
$(BUILD)/wisp: private PROGRAM_LDFLAGS += -mwindows

$(BUILD)/wisp.com: $(PROGRAM_PARTS)
	@echo "LINK $@" && $(CC) $(CFLAGS) $^ -o $@ $(PROGRAM_LDFLAGS) $(ENGINE_LIBS)

# The static library's objects must not export anything from a host's program, so the DLL's exports
# are listed from the declarations that have WISP_API.
$(BUILD)/wisp.def: $(wildcard include/wisp/*.h)
	@{ echo EXPORTS; cat $^ | tr '\n' ' ' | grep -o 'WISP_API [^(;]*(' | \
	    grep -o 'wisp_[a-z0-9_]*($$' | tr -d '('; } >$@

$(BUILD)/wisp.dll: $(BUILD)/wisp.def $(LIBRARY_OBJECTS)
	@echo "LINK $@" && $(CC) $(CFLAGS) -shared $^ -o $@ $(WINDOWS_LDFLAGS) $(LIBRARY_LIBS) \
	    -Wl,--out-implib,$(BUILD)/libwisp.dll.a

.PHONY: windows-zip
windows-zip: $(BUILD)/wisp $(BUILD)/wisp.com $(BUILD)/wisp.dll
	@packaging/windows/zip.sh $(BUILD) $(VERSION)
endif
