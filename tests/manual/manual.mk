# The manual's generated tables and API reference, and the files that its examples use.

MANUAL_TOOLS := $(BUILD)/tests/manual/list_settings $(BUILD)/tests/manual/props

.PHONY: docs test-manual

$(BUILD)/tests/manual/%: $(BUILD)/obj/tests/manual/%.o $(HOST_ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

docs: $(BUILD)/wisp $(BUILD)/tests/manual/list_settings
	tests/manual/tables.sh $(BUILD) --update
	docs/api.sh >docs/api.md

# PAGES="docs/maps.md" runs the examples of those pages alone.
test-manual: all $(MANUAL_TOOLS)
	tests/manual/tables.sh $(BUILD)
	docs/api.sh >$(BUILD)/api.md
	diff docs/api.md $(BUILD)/api.md || { echo 'docs/api.md is out of date; run make docs'; false; }
	tests/manual/links.sh
	tests/manual/examples.sh $(BUILD) $(PAGES)
