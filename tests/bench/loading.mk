# One of these reaches inside the library, and the other inside the engine.

$(BUILD)/tests/bench/decoding: $(BUILD)/obj/tests/bench/decoding.o $(RIG_OBJECTS) \
        $(LIBRARY_OBJECTS) $(call objects,engine/files/disk.c engine/files/listings.c \
        engine/base/index.c engine/base/memory.c engine/platform/jobs.c)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

$(BUILD)/tests/bench/loading: $(BUILD)/obj/tests/bench/loading.o $(RIG_OBJECTS) $(ENGINE_TEST_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)
