.PHONY: pictures

# Redraws the README's screenshot and animations.
pictures: $(BUILD)/wisp $(Q3_PLUGIN)
	docs/pictures/draw.sh $< docs/pictures
	$(call in_xvfb,250) docs/pictures/editing.sh $< docs/pictures
	$(call in_xvfb,250) docs/pictures/openarena.sh $(BUILD) docs/pictures
