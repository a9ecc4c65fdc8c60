predicate arcwise_subcircuit(array[int] of var int: x, int: first);

predicate fzn_subcircuit(array[int] of var int: xs) =
  if length(xs) = 0 then true else arcwise_subcircuit(xs, min(index_set(xs))) endif;
