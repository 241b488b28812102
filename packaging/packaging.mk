# make install, make uninstall and make dist. The program looks for its data in share/wisp under a
# folder above itself, so that place has no variable, and BINDIR must be inside PREFIX.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/wisp

.PHONY: install uninstall dist

install: all

install uninstall:
	@DESTDIR="$(DESTDIR)" PREFIX="$(PREFIX)" BINDIR="$(BINDIR)" LIBDIR="$(LIBDIR)" \
	    INCLUDEDIR="$(INCLUDEDIR)" MANDIR="$(MANDIR)" DOCDIR="$(DOCDIR)" BUILD="$(BUILD)" \
	    VERSION=$(VERSION) SONAME=$(SONAME) REQUIRES="$(LIBRARY_PACKAGES)" \
	    PRIVATE_LIBS="$(UNPACKAGED_LIBS)" packaging/install.sh $@

dist:
	@mkdir -p $(BUILD)
	packaging/dist.sh $(BUILD)/wisp-$(VERSION).tar.gz
