/* Kinds of regeneration, for StartRegen. */
#ifndef STUB_EVENTS_H
#define STUB_EVENTS_H

#ifdef STUB_CURRENT
enum class regen_resource : unsigned char { hit, vitality, mana, ward };
#else
#define EVENT_HIT_REGEN 3
#define EVENT_MOVE_REGEN 4
#define EVENT_MANA_REGEN 5
#endif

#endif
