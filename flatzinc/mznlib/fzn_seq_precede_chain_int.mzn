include "arcwise_ordering.mzn";

predicate fzn_seq_precede_chain_int(array[int] of var int: xs) =
  let { int: last = max([0] ++ [if has_bounds(x) then min(ub(x), length(xs)) else length(xs) endif | x in xs]) } in
  forall(x in xs)(x <= last) /\ arcwise_value_precede_chain(xs, [value | value in 1..last]);
