include "arcwise_ordering.mzn";

% No value can come before its own first use.
predicate fzn_value_precede_int(int: before, int: after, array[int] of var int: xs) =
  if before = after then forall(x in xs)(x != after) else arcwise_value_precede_chain(xs, [before, after]) endif;
