CC = g++
CFLAGS = -std=c++20 -O2 -Wall -Wextra -Wpedantic -Werror -Wshadow -Wlogical-op -Wduplicated-branches -Wundef
INCLUDES = -I.
LIBS = -lm
OBJDIR ?= ../bin
DMS_BINARY ?= $(OBJDIR)/dms_new
OBJS = world.o gear.o verbs.o saves.o \
	mob/studioproc.o mob/studioproclib.o \
	cmd/game.o
OBJS := $(filter-out mob/studioproc.o,$(OBJS)) # studioproc
DMS_OBJS = $(addprefix $(OBJDIR)/,$(OBJS))

all: $(DMS_BINARY)

$(DMS_BINARY): $(DMS_OBJS)
	@mkdir -p $(dir $@)
	$(CC) -o $@ $(DMS_OBJS) $(LIBS)

$(OBJDIR)/%.o: %.c
	@mkdir -p $(dir $@)
	$(CC) $(CFLAGS) $(INCLUDES) -MMD -MP -c $< -o $@

-include $(DMS_OBJS:.o=.d)
STUDIOPROC_OBJECT = $(OBJDIR)/%.o # studioproc
STUDIOPROC_SERVER = $(DMS_BINARY) # studioproc
include ../studioproc/include/studioproc.mk # studioproc
