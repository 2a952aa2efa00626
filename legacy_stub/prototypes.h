/* The host's functions. As in the host, its globals are declared by whoever uses them. */
#ifndef STUB_PROTOTYPES_H
#define STUB_PROTOTYPES_H

#include <string>

#include "structs.h"
#include "utility.h"

using namespace std;

#define MAX(a, b) (((a) > (b)) ? (a) : (b))
#define MIN(a, b) (((a) < (b)) ? (a) : (b))
#define str_cmp(a, b) strcasecmp((a), (b))
#define strn_cmp(a, b, n) strncasecmp((a), (b), (n))

typedef void (*event_func)(P_char ch, P_char victim, P_obj obj, void *data);

/* Where the two shapes differ. Each overload stands for one that the host has. */
#ifdef STUB_CURRENT
struct nevent_schedule_result {
	bool scheduled;
	explicit operator bool() const { return scheduled; }
};
#define STUB_DEALT , int *dealt = NULL
nevent_schedule_result add_event(event_func func, int delay, P_char ch, P_char victim, P_obj obj,
				 int flag, const void *data, int data_size);
nevent_schedule_result add_event(event_func func, int delay, P_char ch);
void act(const string &str, int hide_invisible, P_char ch, P_obj obj, void *vict_obj, int type);
P_char read_mobile(int nr, int type, bool announce);
bool char_to_room(P_char ch, int room, int dir, bool announce);
bool obj_to_char(P_obj obj, P_char ch);
P_obj read_object_for_creation(int nr, int type);
P_char find_character_by_runtime_id(uint64_t id);
P_obj find_live_object(P_obj obj, uint64_t uid);
extern uint64_t character_removal_generation;
enum class regen_resource : unsigned char;
void StartRegen(P_char ch, regen_resource resource);
void schedule_mob_hunt(P_char ch, hunt_data data);
void escape_act_dollars(char *dst, size_t dst_size, const char *src);
#else
#define STUB_DEALT
void add_event(event_func func, int delay, P_char ch, P_char victim, P_obj obj, int flag, void *data,
	       int data_size);
void obj_to_char(P_obj obj, P_char ch);
void StartRegen(P_char ch, int type);
#endif

/* actcomm.c */
void do_say(P_char ch, char *argument, int cmd);
int say(P_char ch, const char *argument);
void do_emote(P_char ch, char *argument, int cmd);
void do_action(P_char ch, char *argument, int cmd);
void do_ask(P_char ch, char *argument, int cmd);
void do_tell(P_char ch, char *argument, int cmd);
void do_whisper(P_char ch, char *argument, int cmd);
bool can_talk(P_char ch);
bool is_silent(P_char ch, bool showit);

/* actinf.c */
char *find_ex_description(char *word, struct extra_descr_data *list);
void do_look(P_char ch, char *argument, int cmd);
void do_exits(P_char ch, char *argument, int cmd);
void do_score(P_char ch, char *argument, int cmd);
void do_inventory(P_char ch, char *argument, int cmd);
void do_equipment(P_char ch, char *argument, int cmd);

/* actmove.c */
int do_simple_move(P_char ch, int exitnumb, unsigned int flags);
int do_simple_move_skipping_procs(P_char ch, int exitnumb, unsigned int flags);
void do_move(P_char ch, char *argument, int cmd);
void do_enter(P_char ch, char *argument, int cmd);
void do_drag(P_char ch, char *argument, int cmd);

/* actobj.c */
void get(P_char ch, P_obj o_obj, P_obj s_obj, int showit);
bool put(P_char ch, P_obj o_obj, P_obj s_obj, int showit);
void try_to_donate(P_char ch, P_obj obj);
void do_empty(P_char ch, char *argument, int cmd);
void do_junk(P_char ch, char *argument, int cmd);
void do_donate(P_char ch, char *argument, int cmd);
void do_get(P_char ch, char *argument, int cmd);
void do_drop(P_char ch, char *argument, int cmd);
void do_dropalldot(P_char ch, char *name, int cmd);
void do_put(P_char ch, char *argument, int cmd);
void do_give(P_char ch, char *argument, int cmd);
void do_search(P_char ch, char *argument, int cmd);

/* actoth.c */
void do_hit(P_char ch, char *argument, int cmd);
void do_kick(P_char ch, char *argument, int cmd);
bool fear_check(P_char ch);
void new_look(P_char ch, const char *argument, int cmd, int room);
void do_flee(P_char ch, char *argument, int cmd);
void do_gcc(P_char ch, char *argument, int cmd);
void do_toggle(P_char ch, char *argument, int cmd);
void do_quit(P_char ch, char *argument, int cmd);
void do_not_here(P_char ch, char *argument, int cmd);
void do_goto(P_char ch, char *argument, int cmd);
void do_load(P_char ch, char *argument, int cmd);
void do_purge(P_char ch, char *argument, int cmd);

/* affects.c */
struct affected_type *affect_to_char(P_char ch, struct affected_type *af);
struct affected_type *get_spell_from_char(P_char ch, int spell);
void affect_remove(P_char ch, struct affected_type *af);
void affect_from_char(P_char ch, int skill);
bool affected_by_spell(P_char ch, int skill);
char affect_total(P_char ch, int kill_ch);
void balance_affects(P_char ch);
void affect_update(void);
void Stun(P_char stunnee, P_char stunner, int duration, bool fear_check);
void KnockOut(P_char ch, int duration);
struct obj_affect *get_obj_affect(P_obj obj, int spell);
void set_obj_affected(P_obj obj, int time, sh_int spell, sh_int data);
int obj_affect_time(P_obj obj, struct obj_affect *af);
int affect_from_obj(P_obj obj, sh_int spell);

/* comm.c */
void act(const char *str, int hide_invisible, P_char ch, P_obj obj, void *vict_obj, int type);
void send_to_char(const char *messg, P_char ch);
void send_to_char(const char *messg, P_char ch, int log);
void send_to_room(const char *messg, int room);
void send_to_zone(int zone, const char *messg);

/* consume.c */
void do_eat(P_char ch, char *argument, int cmd);
void do_fill(P_char ch, char *argument, int cmd);
void do_drink(P_char ch, char *argument, int cmd);
void do_quaff(P_char ch, char *argument, int cmd);
void do_throw_potion(P_char ch, char *argument, int cmd);
void do_recite(P_char ch, char *argument, int cmd);
void do_use(P_char ch, char *argument, int cmd);
void throw_potion(P_char ch, P_obj potion, P_char victim);
void cast_as_area(P_char ch, int spl, int level, char *arg);

/* db.c */
void boot_db(int mini_mode);
P_char read_mobile(int nr, int type);
P_obj read_object(int nr, int type);
void reset_zone(int zone, int force_item_repop);
void free_char(P_char ch);
void free_obj(P_obj obj);
int real_room(const int virt);
int real_mobile(const int virt);
int real_object(const int virt);
int real_zone(const int virt);

/* doors.c */
void do_open(P_char ch, char *argument, int cmd);
void do_close(P_char ch, char *argument, int cmd);
void do_lock(P_char ch, char *argument, int cmd);
void do_unlock(P_char ch, char *argument, int cmd);
void do_pick(P_char ch, char *argument, int cmd);

/* events.c */
void ne_init_events(void);
void ne_events(void);
P_nevent get_scheduled(P_char ch, event_func_type func);
P_nevent get_scheduled(P_obj obj, event_func_type func);
P_nevent get_scheduled(event_func_type func);
int ne_event_time(P_nevent event);
void disarm_char_nevents(P_char ch, event_func_type func);
void disarm_obj_nevents(P_obj obj, event_func_type func);
void disarm_single_event(P_nevent event);
void room_event(P_char ch, P_char victim, P_obj obj, void *data);
void CharWait(P_char ch, int delay);

/* fight.c */
int raw_damage(P_char ch, P_char victim, double dam, uint flags,
	       struct damage_messages *messages STUB_DEALT);
int spell_damage(P_char ch, P_char victim, double dam, int type, uint flags,
		 struct damage_messages *messages STUB_DEALT);
int melee_damage(P_char ch, P_char victim, double dam, int flags, struct damage_messages *messages);
bool hit(P_char ch, P_char victim, P_obj weapon);
void die(P_char ch, P_char killer);
P_obj make_corpse(P_char ch, int loss);
void set_fighting(P_char ch, P_char vict);
void stop_fighting(P_char ch);
void StopAllAttackers(P_char ch);
void update_pos(P_char ch);
void perform_violence(void);
bool should_area_hit(P_char ch, P_char victim);

/* graph.c */
::byte find_first_step(int src, int target, long hunt_flags, int is_ship, int wagon_type, int *ttl_steps);

/* group.c */
bool grouped(P_char ch, P_char other);
void add_follower(P_char ch, P_char leader);
int setup_pet(P_char mob, P_char ch, int duration, int flag);
void stop_follower(P_char ch);
void stop_riding(P_char ch);
P_char get_linked_char(P_char ch, ush_int type);
P_char get_linking_char(P_char ch, ush_int type);
void do_follow(P_char ch, char *argument, int cmd);
void do_group(P_char ch, char *argument, int cmd);
void do_mount(P_char ch, char *argument, int cmd);
void do_dismount(P_char ch, char *argument, int cmd);

/* handler.c */
bool char_to_room(P_char ch, int room, int dir);
void char_from_room(P_char ch);
void obj_to_room(P_obj obj, int room);
void obj_to_obj(P_obj obj, P_obj obj_to);
void obj_from_room(P_obj obj);
void obj_from_char(P_obj obj);
void obj_from_obj(P_obj obj);
void equip_char(P_char ch, P_obj obj, int pos, int nodrop);
P_obj unequip_char(P_char ch, int pos, bool saving = FALSE);
void extract_char(P_char ch);
void extract_obj(P_obj obj, int gone_for_good = FALSE);
void Decay(P_obj obj);

/* interp.c */
void command_interpreter(P_char ch, char *argument);
void assign_command_pointers(void);
char *one_argument(const char *argument, char *first_arg);
int old_search_block(const char *argument, uint begin, uint length, const char **list, int mode);
int search_block(char *arg, const char **list, int exact);

/* magic.c */
bool NewSaves(P_char ch, int save_type, int mod);
bool saves_spell(P_char ch, int save_type);
void teleport_to(P_char ch, int to_room, int flag);
void spell_teleport(int level, P_char ch, char *arg, int type, P_char victim, P_obj obj);
void assign_spell_pointers(void);
void do_cast(P_char ch, char *argument, int cmd);
void event_spellcast(P_char ch, P_char victim, P_obj obj, void *data);
void StopCasting(P_char ch);

/* memory.c */
void *__malloc(size_t size, const char *tag, const char *file, int line);
void __free(void *p, const char *file, int line);
char *str_dup(const char *source);
void str_free(char *source);

/* mobact.c */
bool MobCastSpell(P_char ch, P_char victim, P_obj object, int spl, int lvl);
void MobStartFight(P_char ch, P_char vict);
void MobCombat(P_char ch);
void event_mob_hunt(P_char ch, P_char victim, P_obj obj, void *data);

/* morph.c */
int IS_MORPH(P_char ch);
P_char morph(P_char ch, int rnum, int mode);
P_char un_morph(P_char mob);
void do_return(P_char ch, char *argument, int cmd);

/* nanny.c */
void enter_game(P_desc d);

/* posture.c */
void do_posture(P_char ch, char *argument, int cmd);
void do_wake(P_char ch, char *argument, int cmd);

/* range.c */
void do_fire(P_char ch, char *argument, int cmd);
void do_throw(P_char ch, char *argument, int cmd);
void do_gather(P_char ch, char *argument, int cmd);

/* rogues.c */
void do_disarm(P_char ch, char *argument, int cmd);
void do_steal(P_char ch, char *argument, int cmd);
void do_slip(P_char ch, char *argument, int cmd);

/* sight.c */
bool ac_can_see(P_char sub, P_char obj, bool check_z);
bool ac_can_see_obj(P_char sub, P_obj obj, int zrange = 0);
bool racewar(P_char viewer, P_char viewee);
bool opposite_racewar(P_char ch, P_char victim);
char *PERS(P_char ch, P_char vict, int short_d);
char *PERS(P_char ch, P_char vict, int short_d, bool noansi);
int char_light(P_char ch);
int room_light(int room_nr, int flag);
int in_weather_sector(int room);

/* shop.c */
void shopping_sell(char *arg, P_char ch, P_char keeper);
int shop_keeper(P_char keeper, P_char ch, int cmd, char *arg);

/* special.c */
bool special(P_char ch, int cmd, char *arg);

/* utility.c */
bool isname(const char *str, const char *namelist);
P_char get_char_room_vis(P_char ch, const char *name);
P_obj get_obj_in_list_vis(P_char ch, const char *name, P_obj list, bool no_tracks = FALSE);
int get_number(char **name);
int generic_find(char *arg, int bitvector, P_char ch, P_char *tar_ch, P_obj *tar_obj);
int char_in_list(const P_char ch);
int is_char_in_room(const P_char ch, int room);
int number(int from, int to);
int dice(int number, int size);
int exitnumb_to_cmd(int exitnumb);
int cmd_to_exitnumb(int cmd);
void ADD_MONEY(P_char ch, int amount);
int SUB_MONEY(P_char ch, int amount, int mode);
int gain_exp(P_char ch, P_char victim, int value, int type);
void CAP(char *str);

/* artifact.c */
struct arti_data;
bool get_artifact_data_sql(int vnum, arti_data *data);
void artifact_update_location_sql(P_obj arti);
bool remove_owned_artifact_sql(P_obj arti, int pid = -1);
void do_artifact_sql(P_char ch, char *argument, int cmd);

/* wear.c */
int wear(P_char ch, P_obj obj_object, int keyword, bool showit);
int remove_item(P_char ch, P_obj obj, int position);
void do_wear(P_char ch, char *argument, int cmd);
void do_remove(P_char ch, char *argument, int cmd);

#endif
