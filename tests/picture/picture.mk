# The tests that draw through EGL.

LIBRARY_LIKE_SOURCES += tests/picture/inspect.c

$(BUILD)/picture-support.a: $(call helpers_in,tests/picture)
	$(ARCHIVE)

PICTURE_ARCHIVES := $(BUILD)/picture-support.a $(filter-out %/program-support.a,$(HOST_ARCHIVES))
# For a program that calls functions inside the library, which libwisp.a hides.
OPEN_PICTURE_ARCHIVES := $(filter-out %/libwisp.a %/common.a,$(PICTURE_ARCHIVES)) $(LIBRARY_OBJECTS)

$(BUILD)/tests/picture/%: $(BUILD)/obj/tests/picture/%.o $(PICTURE_ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LIBS)

$(BUILD)/tests/picture/test_front_end: $(BUILD)/obj/tests/picture/test_front_end.o \
        $(OPEN_PICTURE_ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc $(TEST_LIBS)
