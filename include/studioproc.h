/* The drop-in surface under C++ names, for trees that have no studioproc.h of
 * their own. C programs include libstudioproc.h instead. */
#ifndef STUDIOPROC_CXX_H
#define STUDIOPROC_CXX_H

struct char_data;
struct obj_data;

void studioproc_boot(void);
void studioproc_speech(struct char_data *ch, const char *text);
void studioproc_give(struct char_data *vict, struct obj_data *obj, struct char_data *giver);
void studioproc_kill(struct char_data *killer, struct char_data *victim);
int studioproc_mob(struct char_data *mob, struct char_data *actor, int cmd, char *arg);
int studioproc_obj(struct obj_data *obj, struct char_data *actor, int cmd, char *arg);
int studioproc_room(int room, struct char_data *actor, int cmd, char *arg);
extern int studioproc_count;

#endif
