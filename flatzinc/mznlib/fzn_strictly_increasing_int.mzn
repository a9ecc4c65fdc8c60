include "arcwise_ordering.mzn";

predicate fzn_strictly_increasing_int(array[int] of var int: xs) = arcwise_in_order(xs, true);
