# `make bench` runs every program and script here; each is given the path of the wisp program.

BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))

$(BUILD)/bench-support.a: $(call helpers_in,tests/bench/support)
	$(ARCHIVE)

$(BUILD)/tests/bench/%: $(BUILD)/obj/tests/bench/%.o $(BUILD)/bench-support.a $(BUILD)/program-support.a \
        $(PICTURE_ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

# These reach inside the library.
$(BUILD)/tests/bench/front_end $(BUILD)/tests/bench/decoding: $(BUILD)/tests/bench/%: \
        $(BUILD)/obj/tests/bench/%.o $(BUILD)/bench-support.a $(BUILD)/program-support.a \
        $(OPEN_PICTURE_ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

bench: all $(BENCH_PROGRAMS)
	@for bench in $(BENCH_PROGRAMS) $(wildcard tests/bench/*.sh); do $$bench $(BUILD)/wisp || exit; done

# Builds them without running any.
.PHONY: bench-programs
bench-programs: $(BENCH_PROGRAMS)
