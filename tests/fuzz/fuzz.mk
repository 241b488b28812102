# The tests here are linked so that allocations can be made to fail. `make fuzzer` builds
# build/fuzz/fuzzer, which needs clang and its libFuzzer: see docs/hardening.md.

FUZZ_OBJECTS := $(call objects,$(filter-out tests/fuzz/test_% tests/fuzz/libfuzzer.c tests/fuzz/growth.c, \
                                            $(wildcard tests/fuzz/*.c)))
FUZZ_LIBS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc \
            -Wl,--wrap=disk_read,--wrap=disk_replace,--wrap=disk_write_backup \
            -Wl,--wrap=display_open $(TEST_LIBS)

BENCH_PROGRAMS += $(BUILD)/tests/fuzz/growth
bench bench-programs: $(BUILD)/tests/fuzz/growth

$(BUILD)/tests/fuzz/%: $(BUILD)/obj/tests/fuzz/%.o $(FUZZ_OBJECTS) $(HOST_ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) $(FUZZ_LIBS)

$(BUILD)/fuzzer: $(call objects,tests/fuzz/libfuzzer.c) $(FUZZ_OBJECTS) $(HOST_ARCHIVES)
	$(LINK) -fsanitize=fuzzer $(FUZZ_LIBS)

.PHONY: fuzzer
fuzzer:
	@$(MAKE) ASSERT=1 BUILD=build/fuzz CC=clang CFLAGS='-O1 -g' build/fuzz/fuzzer \
	    SANITIZERS='-fsanitize=address,undefined,float-cast-overflow,fuzzer-no-link -fno-sanitize-recover=all'
