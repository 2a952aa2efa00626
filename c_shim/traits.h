/* Further questions about characters, objects and rooms, for conditions and values. */
#pragma once
