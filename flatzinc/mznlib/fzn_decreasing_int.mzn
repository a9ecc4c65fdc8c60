include "arcwise_ordering.mzn";

predicate fzn_decreasing_int(array[int] of var int: xs) = arcwise_in_order(reverse(xs), false);
