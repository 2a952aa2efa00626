CC = g++
CFLAGS = -std=c++14 -Wall -Wextra -Wpedantic -Werror -DFLAT='"yes"'
INCLUDES = -I.
LIBS = -lm
OBJS = world.o gear.o verbs.o saves.o \
	game.o

all: dms_new

pfile: gear.o
	$(CC) -o $@ gear.o $(LIBS)

dms_new : $(OBJS)
	$(CC) -o $@ $(OBJS) $(LIBS)

%.o: %.c
	$(CC) $(CFLAGS) $(INCLUDES) -c $< -o $@
STUDIOPROC_SERVER = dms_new # studioproc
include ../studioproc/include/studioproc.mk # studioproc
