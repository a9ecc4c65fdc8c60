include "arcwise_graphs.mzn";

predicate fzn_dpath(array[int] of int: from, array[int] of int: to, var int: source, var int: sink, array[int] of var bool: ns, array[int] of var bool: es) =
  arcwise_directed(from, to, source, ns, es, true) /\ arcwise_directed(to, from, sink, ns, es, true);
