# This benchmark runs the engine's own frame.
$(BUILD)/tests/bench/live: $(BUILD)/obj/tests/bench/live.o $(ENGINE_TEST_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)
