include "arcwise_ordering.mzn";

predicate fzn_maximum_arg_int(array[int] of var int: xs, var int: idx) =
  if length(xs) = 0 then false else arcwise_arg_max(xs, min(index_set(xs)), idx) endif;
