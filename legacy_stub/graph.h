/* What find_first_step takes and gives. */
#ifndef STUB_GRAPH_H
#define STUB_GRAPH_H

#define BFS_ERROR -1
#define BFS_ALREADY_THERE -2
#define BFS_NO_PATH -3
#define BFS_MAX_ROOMS 32768U

#define BFS_CAN_FLY BIT_1
#define BFS_CAN_DISPEL BIT_2
#define BFS_BREAK_WALLS BIT_3
#define BFS_STAY_ZONE BIT_4
#define BFS_AVOID_NOMOB BIT_6

#endif
