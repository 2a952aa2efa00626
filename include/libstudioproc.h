/* The exports of libstudioproc.a under their C names, written by cbindgen.
 * Do not edit; run `UPDATE_HEADER=1 cargo test header` instead.
 *
 * A C++ file can include this or the MUD's studioproc.h, but not both. */

#ifndef LIBSTUDIOPROC_H
#define LIBSTUDIOPROC_H


struct char_data;
struct obj_data;
struct damage_messages;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Triggers loaded. 0 means that the engine is idle.
 */
extern int studioproc_count;

/**
 * One bit for each hook compiled into the host. Set before `main`.
 */
extern unsigned studioproc_hooks;

/**
 * The hooks that the loaded triggers need.
 */
extern unsigned studioproc_listening;

/**
 * Latches this thread, reads `areas/world.trg` and binds every vnum named there.
 */
void studioproc_boot(void);

/**
 * A player has said `text`.
 */
void studioproc_speech(struct char_data *ch, const char *text);

/**
 * `vict` has been handed `obj`.
 */
void studioproc_give(struct char_data *vict, struct obj_data *obj, struct char_data *giver);

/**
 * `victim` is dead and still in the room, and has no corpse yet.
 */
void studioproc_kill(struct char_data *killer, struct char_data *victim);

int studioproc_walk(struct char_data *ch, int dir, int to_room, unsigned int flags);

int studioproc_teleport(struct char_data *ch, int to_room);

void studioproc_arrived(struct char_data *ch, int dir);

int studioproc_handle(int hook, struct char_data *ch, struct obj_data *obj, struct char_data *vict);

int studioproc_refuses(int hook,
                       struct char_data *ch,
                       struct obj_data *obj,
                       struct char_data *vict);

void studioproc_bribe(struct char_data *ch, struct char_data *vict, int copper);

int studioproc_door(struct char_data *ch, int dir, int deed);

int studioproc_cast(struct char_data *ch, int spell, struct char_data *vict, struct obj_data *obj);

int studioproc_refuses_spell(struct char_data *ch,
                             int spell,
                             struct char_data *vict,
                             struct obj_data *obj);

int studioproc_hurt(struct char_data *ch,
                    struct char_data *vict,
                    double *dam,
                    int type,
                    const struct damage_messages *messages);

void studioproc_crit(struct char_data *ch, struct char_data *vict, struct obj_data *weapon);

void studioproc_fight(struct char_data *ch, struct char_data *vict);

void studioproc_act(const char *text,
                    struct char_data *ch,
                    struct obj_data *obj,
                    void *vict,
                    int type);

int studioproc_command(struct char_data *ch, int cmd, const char *line);

void studioproc_reset(int zone);

void studioproc_login(struct char_data *ch);

int studioproc_extract(struct obj_data *obj, int gone_for_good);

int studioproc_save(struct char_data *ch, int may_wait);

int studioproc_save_obj(struct obj_data *obj, int may_wait);

void studioproc_save_locker(struct char_data *keeper, int room);

void studioproc_copyover(int arriving);

void studioproc_staff(struct char_data *ch, char *arg, int _cmd);

/**
 * The proc that boot binds to mobs.
 */
int studioproc_mob(struct char_data *mob, struct char_data *actor, int cmd, char *arg);

/**
 * The proc that boot binds to objects.
 */
int studioproc_obj(struct obj_data *obj, struct char_data *actor, int cmd, char *arg);

/**
 * The proc that boot binds to rooms. `room` is an index, except that a tick may carry a vnum.
 */
int studioproc_room(int room, struct char_data *actor, int cmd, char *arg);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LIBSTUDIOPROC_H */
