# `make bench` runs every program and script here; each is given the path of the wisp program.

BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))

$(BUILD)/tests/bench/%: $(BUILD)/obj/tests/bench/%.o $(GL_HOST_OBJECTS) $(BUILD)/libwisp.a
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

bench: all $(BENCH_PROGRAMS)
	@for bench in $(BENCH_PROGRAMS) $(wildcard tests/bench/*.sh); do $$bench $(BUILD)/wisp || exit; done

-include tests/bench/loading.mk
