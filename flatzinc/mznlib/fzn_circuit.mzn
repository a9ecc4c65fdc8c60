% As in the standard decomposition, no node is its own successor.
predicate fzn_circuit(array[int] of var int: xs) =
  if length(xs) <= 1 then length(xs) = 0 else arcwise_circuit(xs, min(index_set(xs))) endif;
