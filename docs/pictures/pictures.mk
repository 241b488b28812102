.PHONY: pictures

# Redraws the README's screenshot and animation.
pictures: $(BUILD)/wisp
	docs/pictures/draw.sh $< docs/pictures
