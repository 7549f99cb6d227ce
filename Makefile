VERSION := 1.2.0

PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PYTHON ?= /usr/bin/python3

COMMON_LIBRARIES := glib-2.0
KIOSK_LIBRARIES := gio-unix-2.0 libdrm gbm egl glesv2 libevdev libudev libsystemd pangocairo fontconfig inih jansson libpng
IMPORT_LIBRARIES := jansson draco glu libjpeg libpng libwebpdemux libwebp libtiff-4 libexif librsvg-2.0 stb
WINDOW_LIBRARIES := gtk+-3.0 manette-0.2

# Expanded only when something is compiled, so that `make run` can install the libraries first.
flags_for = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1)))
library_flags = $(eval library_flags := \
	$(call flags_for,$(COMMON_LIBRARIES) $(KIOSK_LIBRARIES) $(IMPORT_LIBRARIES)))$(library_flags)
window_flags = $(call flags_for,$(WINDOW_LIBRARIES))
source_flags = -std=gnu11 $(common_flags)
common_flags = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DEGL_NO_X11 -DKMSLIGHT_VERSION='"$(VERSION)"' \
	-Isrc $(library_flags) -fno-math-errno -Wall -Wextra -Wconversion -Wshadow -Wno-unused-parameter
link = $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed -o $@ $(filter %.o,$^) $(filter %.a,$^) \
	$(shell $(PKG_CONFIG) --libs $(COMMON_LIBRARIES) $(1)) -lmeshoptimizer -lm

objects = $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard $(1))))
core_objects := $(filter-out $(call objects,src/cli/main.c src/import/*.c src/window/*.c), \
	$(call objects,src/*/*.c)) $(BUILD)/embedded.o
import_objects := $(call objects,src/import/*.c src/base/file.c src/base/log.c src/mesh/mesh.c src/mesh/model.c \
	src/mesh/contour.c src/mesh/pack.c) $(BUILD)/src/import/draco.o
embedded := $(sort $(wildcard shaders_gles/* src/exhibit/*.ini)) src/mesh/teapot.txt

.PHONY: all run preview install install-preview uninstall deb pictures clean
.DELETE_ON_ERROR:

all: $(BUILD)/kmslight $(BUILD)/kmslight-import

$(BUILD)/kmslight: $(BUILD)/src/cli/main.o $(BUILD)/libkmslight.a | $(BUILD)/kmslight-import
	$(call link,$(KIOSK_LIBRARIES))

$(BUILD)/kmslight-import: $(import_objects)
	$(call link,$(IMPORT_LIBRARIES)) -lstdc++

# The window is no part of `all`, so that the kiosk builds and runs with no window system.
$(BUILD)/kmslight-preview: $(call objects,src/window/*.c) $(BUILD)/libkmslight.a
	$(call link,$(KIOSK_LIBRARIES) $(WINDOW_LIBRARIES))

$(BUILD)/src/window/%.o: source_flags += $(window_flags)

$(BUILD)/libkmslight.a: $(core_objects)
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(source_flags) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Draco has only a C++ interface. The C compiler's driver knows the language by the file's name.
$(BUILD)/%.o: %.cc Makefile
	@mkdir -p $(@D)
	$(CC) -std=gnu++17 $(common_flags) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/embedded.o: tools/embed $(embedded)
	@mkdir -p $(@D)
	tools/embed $(embedded) | $(CC) -Isrc $(CFLAGS) -c -o $@ -x c -

-include $(wildcard $(BUILD)/*/*/*.d)

# Installs what is missing from the named lists of tools/packages.txt, then makes the rest with every core.
need = @tools/need $(1)
parallel = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

preview:
	$(call need,build run preview)
	+@$(parallel) all $(BUILD)/kmslight-preview

install-preview: $(BUILD)/kmslight-preview
	install -D $< "$(DESTDIR)$(PREFIX)/libexec/kmslight/kmslight-preview"

# Once it has been built, it is kept in step with the kiosk.
ifneq ($(wildcard $(BUILD)/kmslight-preview),)
all: $(BUILD)/kmslight-preview
install: install-preview
endif

desktop := $(WAYLAND_DISPLAY)$(DISPLAY)
run: $(if $(desktop),preview)
	$(call need,build run)
	+@$(parallel) all
	@$(BUILD)/kmslight $(if $(desktop),preview,run --no-wait) $(ARGS) || { [ $$? = 1 ] && \
		$(BUILD)/kmslight render --every-scene --size 960x540 --controls keyboard --output $(BUILD)/preview.png $(ARGS) && \
		echo "With no display to show them on, every scene is in $(BUILD)/preview.png."; }

clean:
	$(RM) -r $(BUILD)

-include board/install.mk board/image/image.mk tests/tests.mk tests/fuzz/import/fuzz.mk
