# The manual's generated tables, and the files that its examples use.

MANUAL_TOOLS := $(BUILD)/tests/manual/list_settings $(BUILD)/tests/manual/props

.PHONY: docs test-manual

$(BUILD)/tests/manual/%: $(BUILD)/obj/tests/manual/%.o $(HOST_ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

docs: $(BUILD)/wisp $(BUILD)/tests/manual/list_settings
	tests/manual/tables.sh $(BUILD) --update

# PAGES="docs/maps.md" runs the examples of those pages alone.
test-manual: all $(MANUAL_TOOLS)
	tests/manual/tables.sh $(BUILD)
	tests/manual/links.sh
	tests/manual/examples.sh $(BUILD) $(PAGES)
