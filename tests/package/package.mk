# Tests of what is shipped, which need more tools than `make test`: see ./bootstrap tools.

.PHONY: test-shipped test-interface test-install test-examples test-window test-cmake test-compilers

# Takes the display number to search from, as two that start at once could pick the same one.
in_xvfb = xvfb-run -n $(1) -a -s '-screen 0 1024x600x24'

test-shipped: test-cmake test-compilers test-install test-window test-manual test-examples test-interface

test-interface: all
	tests/interface.sh $(BUILD)
	tests/package/layout.sh
	tests/package/libraries.sh $(BUILD)/libwisp.so $(LIBRARY_PACKAGES) $(UNPACKAGED_LIBS)
	tests/package/libraries.sh $(BUILD)/wisp $(LIBRARY_PACKAGES) $(ENGINE_PACKAGES) \
	    $(ENCODER_PACKAGES) $(UNPACKAGED_LIBS)

test-cmake: all
	tests/package/cmake.sh $(BUILD)

test-compilers: all
	tests/package/compilers.sh $(BUILD)

test-install: all
	tests/package/bootstrap.sh
	tests/package/install.sh $(BUILD)

$(BUILD)/tests/window/desktop: $(BUILD)/obj/tests/window/desktop.o
	@mkdir -p $(@D)
	$(LINK) -lX11

test-window: all $(BUILD)/tests/window/desktop
	WISP_GL_DEBUG=1 $(call in_xvfb,100) tests/window.sh $(BUILD)/wisp
	WISP_GL_DEBUG=1 $(call in_xvfb,125) tests/window/editor.sh $(BUILD)
	$(call in_xvfb,150) tests/package/old_driver.sh $(BUILD)/wisp
	$(call in_xvfb,175) tests/window/keyboards.sh $(BUILD)/wisp

test-examples: all
	$(call in_xvfb,200) tests/package/examples.sh $(BUILD)
