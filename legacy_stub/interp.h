/* Command numbers: one more than the verb's index in command[]. */
#ifndef STUB_INTERP_H
#define STUB_INTERP_H

/* What a proc is told instead of a verb. */
#define CMD_DISPEL (-202)
#define CMD_FOUND (-201)
#define CMD_DECAY (-200)
#define CMD_MOB_MUNDANE (-103)
#define CMD_MOB_COMBAT (-102)
#define CMD_GOTNUKED (-101)
#define CMD_GOTHIT (-100)
#define CMD_SET_PERIODIC (-10)
#define CMD_TOROOM (-2)
#define CMD_DEATH (-1)
#define CMD_NONE 0
#define CMD_PERIODIC 0
#define CMD_MELEE_HIT 1000
#ifdef STUB_CURRENT
#define CMD_FROMROOM (-75)
#define ROOM_PROC_LEAVE_VETO 0x4c56544f
#endif

#define CMD_NORTH 1
#define CMD_EAST 2
#define CMD_SOUTH 3
#define CMD_WEST 4
#define CMD_UP 5
#define CMD_DOWN 6
#define CMD_ENTER 7
#define CMD_EXITS 8
#define CMD_KILL 9
#define CMD_GET 10
#define CMD_DRINK 11
#define CMD_EAT 12
#define CMD_WEAR 13
#define CMD_WIELD 14
#define CMD_LOOK 15
#define CMD_SCORE 16
#define CMD_SAY 17
#define CMD_INVENTORY 20
#define CMD_SMILE 23
#define CMD_NOD 35
#define CMD_EMOTE 40
#define CMD_STAND 42
#define CMD_SIT 43
#define CMD_REST 44
#define CMD_SLEEP 45
#define CMD_WAKE 46
#define CMD_EQUIPMENT 55
#define CMD_BUY 56
#define CMD_LIST 59
#define CMD_DROP 60
#define CMD_GOTO 61
#define CMD_READ 63
#define CMD_GRAB 65
#define CMD_REMOVE 66
#define CMD_PUT 67
#define CMD_HIT 70
#define CMD_GIVE 72
#define CMD_QUIT 73
#define CMD_LOAD 77
#define CMD_PURGE 78
#define CMD_CAST 84
#define CMD_FOLLOW 91
#define CMD_BOW 98
#define CMD_OPEN 99
#define CMD_CLOSE 100
#define CMD_LOCK 101
#define CMD_UNLOCK 102
#define CMD_HOLD 150
#define CMD_FLEE 151
#define CMD_PICK 155
#define CMD_STEAL 156
#define CMD_BASH 157
#define CMD_KICK 159
#define CMD_PRACTICE 164
#define CMD_TAKE 167
#define CMD_USE 172
#define CMD_PRAY 176
#define CMD_GROUP 202
#define CMD_QUAFF 206
#define CMD_RUB 259
#define CMD_PUSH 270
#define CMD_SEARCH 294
#define CMD_SAY2 305
#define CMD_TOUCH 320
#define CMD_PULL 340
#define CMD_DOORBASH 399
#define CMD_MOUNT 417
#define CMD_DISMOUNT 418
#define CMD_DIG 498
#define CMD_DOORKICK 530
#define CMD_NORTHWEST 542
#define CMD_SOUTHWEST 543
#define CMD_NORTHEAST 544
#define CMD_SOUTHEAST 545
#define CMD_NW 546
#define CMD_SW 547
#define CMD_NE 548
#define CMD_SE 549

#endif
