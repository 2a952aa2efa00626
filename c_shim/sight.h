/* Who can see, name and notice whom. */
#pragma once
