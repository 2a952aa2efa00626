/* The weather. The host has a hundred regions, and here all rooms lie in one. It changes only when it is set. */
#include "stub.h"

static struct sector_data only_region;
struct sector_data *sector_table = &only_region;

int in_weather_sector(int room) { return room < 0 || room > top_of_world ? NOWHERE : 0; }
