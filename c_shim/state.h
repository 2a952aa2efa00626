/* The shims of state.cpp. Included by shim.h. */
#ifndef STUDIOPROC_STATE_H
#define STUDIOPROC_STATE_H

extern "C" {

/* Whether the host saves only what it was told has changed: see sp_char_changed. */
extern const bool sp_tracks_changes;

void sp_add_extra(P_obj obj, const char *keyword, const char *text);
void sp_free_extra(struct extra_descr_data *extra);
void sp_char_changed(P_char ch);
void sp_obj_changed(P_obj obj);
}

#endif
