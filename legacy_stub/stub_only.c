/* An archive built for the stub needs this symbol, so it cannot be linked into a real MUD. */
extern "C" {
volatile int this_libstudioproc_is_for_the_stub__rebuild_it_with_DURIS_SRC;
}
