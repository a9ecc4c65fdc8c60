% What the constraints on subgraphs share. Each needs a chosen node. The standard library
% builds paths and Steiner trees on these.

predicate arcwise_connected(array[int] of var bool: ns, int: first, array[int] of int: from, array[int] of int: to, array[int] of var bool: es, bool: is_tree);
predicate arcwise_reachable(array[int] of var bool: ns, int: first, array[int] of int: from, array[int] of int: to, array[int] of var bool: es, bool: is_tree, var int: root);

predicate arcwise_undirected(array[int] of int: from, array[int] of int: to, array[int] of var bool: ns, array[int] of var bool: es, bool: is_tree) =
  if length(ns) = 0 then false else exists(ns) /\ arcwise_connected(ns, min(index_set(ns)), from, to, es, is_tree) endif;

predicate arcwise_directed(array[int] of int: from, array[int] of int: to, var int: root, array[int] of var bool: ns, array[int] of var bool: es, bool: is_tree) =
  if length(ns) = 0 then false else arcwise_reachable(ns, min(index_set(ns)), from, to, es, is_tree, root) endif;
