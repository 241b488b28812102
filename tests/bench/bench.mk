# `make bench` runs every program and script here; each is given the path of the wisp program.

BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))

RIG_OBJECTS := $(GL_HOST_OBJECTS) $(call objects,tests/bench/support/rig.c tests/picture/swarm.c)
REFERENCE_OBJECTS := $(call objects,tests/picture/reference.c tests/picture/inspect.c \
                                    engine/platform/jobs.c engine/base/memory.c) $(LIBRARY_OBJECTS)

$(BUILD)/tests/bench/%: $(BUILD)/obj/tests/bench/%.o $(RIG_OBJECTS) $(BUILD)/libwisp.a
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

# The plain front end reaches inside the library, and so do its benchmark and its test.
$(BUILD)/tests/bench/front_end: $(BUILD)/obj/tests/bench/front_end.o $(RIG_OBJECTS) $(REFERENCE_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

$(BUILD)/tests/picture/test_front_end: $(BUILD)/obj/tests/picture/test_front_end.o $(GL_HOST_OBJECTS) \
        $(call objects,tests/picture/studio.c tests/picture/swarm.c) $(REFERENCE_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc $(TEST_LIBS)

bench: all $(BENCH_PROGRAMS)
	@for bench in $(BENCH_PROGRAMS) $(wildcard tests/bench/*.sh); do $$bench $(BUILD)/wisp || exit; done

include tests/bench/loading.mk
