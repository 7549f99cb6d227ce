# The card to flash, and its tests. The top Makefile includes this; docs/building.md describes both.

.PHONY: image test-image
CUTS ?= 20

image:
	$(call need,image)
	@mkdir -p $(BUILD)
	$(as_root) board/image/build $(BUILD)/kmslight.img "$(BASE)"

test-image:
	$(call need,build run test test-image)
	+@$(parallel) all image BASE=
	$(as_root) sh -ec 'base=$$(tests/image/stand-in); board/image/build $(BUILD)/stand-in.img "$$base"'
	CUTS=$(CUTS) $(python) tests/harness.py tests/image $(ONLY)
