% The walk from the first node comes back to it after as many steps as there are nodes, and no sooner.
% Successors are clamped to the nodes, so that the walk is defined whatever they are.
predicate fzn_circuit_reif(array[int] of var int: xs, var bool: b) =
  if length(xs) <= 1 then b <-> length(xs) = 0
  else let {
    int: n = length(xs);
    int: first = min(index_set(xs));
    int: last = max(index_set(xs));
    array[first..last] of var int: next = array1d(first..last, [max(first, min(last, x)) | x in xs]);
    array[0..n] of var first..last: walk;
  } in walk[0] = first /\ forall(i in 1..n)(walk[i] = next[walk[i - 1]]) /\
    (b <-> forall(x in xs)(x in first..last) /\ walk[n] = first /\ forall(i in 1..n - 1)(walk[i] != first))
  endif;
