predicate arcwise_disjunctive_opt(array[int] of var int: s, array[int] of var int: d, array[int] of var bool: present);

predicate fzn_disjunctive_opt(array[int] of var opt int: start, array[int] of var int: duration) =
  arcwise_disjunctive_opt([deopt(s) | s in start], duration, [occurs(s) | s in start]);
