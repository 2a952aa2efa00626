#include "mob/studioproc.h"

void studioproc_library()
{
}
