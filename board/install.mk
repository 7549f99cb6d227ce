# Installing and packaging. The top Makefile includes this.

SYSCONFDIR ?= /etc
ARCH ?= $(shell dpkg --print-architecture)
root = $(DESTDIR)$(PREFIX)

# SOURCE:DESTINATION under the prefix.
data_files := board/system/sysusers.conf:lib/sysusers.d/kmslight.conf \
	board/system/tmpfiles.conf:lib/tmpfiles.d/kmslight.conf \
	board/system/60-kmslight-gpio.rules:lib/udev/rules.d/60-kmslight-gpio.rules \
	board/system/99-kmslight-stick.rules:lib/udev/rules.d/99-kmslight-stick.rules \
	board/system/getty.conf:lib/systemd/system/getty@tty1.service.d/kmslight.conf \
	board/system/kmslight.1:share/man/man1/kmslight.1 \
	board/system/completion.bash:share/bash-completion/completions/kmslight \
	$(foreach file,$(wildcard board/*.ini board/examples/*),$(file):share/kmslight/$(notdir $(file))) \
	$(foreach file,$(wildcard shaders_gles/*),$(file):share/kmslight/$(file)) \
	$(foreach file,$(wildcard tests/reference/*),$(file):share/kmslight/reference/$(notdir $(file))) \
	$(foreach file,README.md $(wildcard docs/*.md docs/*/*),$(file):share/doc/kmslight/$(file))
units := kmslight.service kmslight-stick@.service kmslight-mount@.service

install: all
	install -D $(BUILD)/kmslight "$(root)/bin/kmslight"
	install -D $(BUILD)/kmslight-import "$(root)/libexec/kmslight/kmslight-import"
	for pair in $(data_files); do install -D -m 644 $${pair%:*} "$(root)/$${pair#*:}" || exit; done
	for unit in $(units); do \
		sed -e 's|@BINDIR@|$(PREFIX)/bin|' -e '/^@SANDBOX@/{r board/system/sandbox.conf' -e 'd}' board/system/$$unit.in | \
		install -D -m 644 /dev/stdin "$(root)/lib/systemd/system/$$unit" || exit; done
	@# An existing exhibit is the user's. An install into a home folder has no say in /etc.
	[ -e "$(DESTDIR)$(SYSCONFDIR)/kmslight/exhibit.ini" ] || [ -z "$(DESTDIR)" -a ! -w "$(SYSCONFDIR)" ] || \
		install -D -m 644 board/system/exhibit.ini "$(DESTDIR)$(SYSCONFDIR)/kmslight/exhibit.ini"

uninstall:
	for pair in $(data_files); do $(RM) "$(root)/$${pair#*:}"; done
	$(RM) "$(root)/bin/kmslight" $(units:%="$(root)/lib/systemd/system/%")
	$(RM) -r "$(root)/libexec/kmslight" "$(root)/share/kmslight" "$(root)/share/doc/kmslight"

cross_deb = $(filter-out $(shell dpkg --print-architecture),$(ARCH))
deb:
	$(call need,build deb $(if $(cross_deb),cross))
	+@$(if $(cross_deb),$(parallel) all)
	tools/deb $(ARCH) $(BUILD)
