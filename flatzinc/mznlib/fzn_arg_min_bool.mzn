include "arcwise_ordering.mzn";

predicate fzn_minimum_arg_bool(array[int] of var bool: xs, var int: idx) =
  if length(xs) = 0 then false else arcwise_arg_min(xs, min(index_set(xs)), idx) endif;
