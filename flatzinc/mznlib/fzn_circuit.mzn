% As in the standard decomposition, no node is its own successor.
predicate fzn_circuit(array[int] of var int: x) =
  if length(x) <= 1 then length(x) = 0 else arcwise_circuit(x, min(index_set(x))) endif;
