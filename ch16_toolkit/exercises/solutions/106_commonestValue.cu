// Find the commonest value, with no kernel of your own.
#include "common.h"

#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

int commonest(const int *h_values, int n)
{
    thrust::device_vector<int> values(h_values, h_values + n), ones(n, 1), distinct(n), counts(n);
    thrust::sort(values.begin(), values.end());
    auto ends = thrust::reduce_by_key(values.begin(), values.end(), ones.begin(), distinct.begin(),
                                      counts.begin());
    return distinct[thrust::max_element(counts.begin(), ends.second) - counts.begin()];
}

#include "checks/106_commonestValue.h"
