# Builds the trigger engine against this MUD's own headers, compiles the hooks in, and links it into the server.
#
# Include it last in src/Makefile, with STUDIOPROC_SERVER set to the target that links the
# server. That rule must put $(LIBS) after the objects. `studioproc install` does all this.

ifeq ($(strip $(STUDIOPROC_SERVER)),)
$(error set STUDIOPROC_SERVER to the server's target before including studioproc.mk)
endif

CARGO ?= cargo
STUDIOPROC_DIR := $(patsubst %/include/,%,$(dir $(lastword $(MAKEFILE_LIST))))
STUDIOPROC_TARGET_DIR ?= $(STUDIOPROC_DIR)/target
# Any cargo profile; `dev` builds faster and runs slower.
STUDIOPROC_PROFILE ?= release
# The engine must see the host's structs as the host's own objects do.
STUDIOPROC_CFLAGS ?= $(CPPFLAGS) $(CFLAGS) $(CXXFLAGS) $(INCLUDES)
STUDIOPROC_LIB := $(abspath $(STUDIOPROC_TARGET_DIR))/$(patsubst dev,debug,$(STUDIOPROC_PROFILE))/libstudioproc.a

$(STUDIOPROC_SERVER): $(STUDIOPROC_LIB)
$(STUDIOPROC_SERVER): LIBS += $(STUDIOPROC_LIB) -lpthread -ldl -lm
# Other programs must link before the archive exists. The host's tests ask for $(LIBS) with a rule that has no
# prerequisites: they link the server's objects, and need the same answer before and after a build.
ifeq ($(flavor LIBS),simple)
LIBS += $(wildcard $(STUDIOPROC_LIB)) -lpthread -ldl -lm
else
LIBS += $(if $^,$(wildcard $(STUDIOPROC_LIB)),$(STUDIOPROC_LIB)) -lpthread -ldl -lm
endif
# These hold no library. The current tree's cache of test servers hashes each -L folder, and so sees an upgrade.
LIBS += $(addprefix -L$(abspath $(STUDIOPROC_DIR))/,src c_shim include hooks)

# A source that has a patch in hooks/ reaches the compiler with that patch applied.
# STUDIOPROC_OBJECT is the target of the rule that compiles %.c.
STUDIOPROC_OBJECT ?= %.o
define studioproc_hooked
$(1): $(STUDIOPROC_DIR)/hooks/$(2).patch $(wildcard $(STUDIOPROC_DIR)/include/studioproc*.h)
$(1): private override CC := sh $(STUDIOPROC_DIR)/include/with-hooks.sh $(2) $$(CC)
$(1): private override CXX := sh $(STUDIOPROC_DIR)/include/with-hooks.sh $(2) $$(CXX)
endef
STUDIOPROC_HOOKED := $(patsubst ./%.patch,%,$(shell cd $(STUDIOPROC_DIR)/hooks 2>/dev/null && find . -name '*.patch'))
$(foreach source,$(STUDIOPROC_HOOKED),$(eval $(call studioproc_hooked,$(subst %,$(basename $(source)),$(strip $(STUDIOPROC_OBJECT))),$(source))))

# Cargo knows every header that the engine read. It runs each time, and touches the archive,
# so that the server is linked again, only when one of them or a flag has changed.
# The host's compiler variables are not meant for the crates that the build itself needs.
$(STUDIOPROC_LIB): export DURIS_SRC = $(CURDIR)
$(STUDIOPROC_LIB): export DURIS_CFLAGS = $(STUDIOPROC_CFLAGS)
$(STUDIOPROC_LIB): studioproc-always
	@command -v $(firstword $(CARGO)) >/dev/null || \
		{ echo "studioproc needs Rust: install it, or name cargo with CARGO=<path>" >&2; exit 1; }
	env -u CC -u CFLAGS -u CXXFLAGS -u MAKEFLAGS -u MFLAGS $(CARGO) build --lib --no-default-features \
		--profile $(STUDIOPROC_PROFILE) --manifest-path $(STUDIOPROC_DIR)/Cargo.toml \
		--target-dir $(STUDIOPROC_TARGET_DIR)

.PHONY: studioproc-always studioproc-clean
studioproc-always:

# Not part of `clean`: nothing in it goes stale, and it takes a minute to build.
studioproc-clean:
	rm -rf $(STUDIOPROC_TARGET_DIR)
