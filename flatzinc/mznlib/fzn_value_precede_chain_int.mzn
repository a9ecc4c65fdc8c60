include "arcwise_ordering.mzn";
include "fzn_value_precede_int.mzn";

predicate fzn_value_precede_chain_int(array[int] of int: order, array[int] of var int: xs) =
  if card(array2set(order)) = length(order) then arcwise_value_precede_chain(xs, order)
  else forall(i in index_set(order) where i - 1 in index_set(order))(fzn_value_precede_int(order[i - 1], order[i], xs))
  endif;
