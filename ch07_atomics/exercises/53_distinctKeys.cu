// Count the different keys, with a hash table that all the threads fill at once.
//
// The keys are positive, and many are repeated. `table` has `slots` elements, more than there are
// keys, and starts as zeros, which mean "empty". A key belongs in slot key % slots. If another key
// is there, it tries the next slot, and so on, going from the last slot to slot 0. Each different
// key should end up in the table exactly once, and *distinct, which starts at 0, should end as
// their number. Write the kernel, with a thread for each key, and launch it.
#include "common.h"

void countDistinct(const int *d_keys, int n, int *d_table, int slots, int *d_distinct)
{
    // TODO
}

#include "checks/53_distinctKeys.h"
