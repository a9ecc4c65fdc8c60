predicate fzn_regular_set_reif(array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F, var bool: b) =
  arcwise_regular_iff(array1d(xs), Q, S, d, q0, F, b);

% An older name, which MiniZinc expects this file to define.
predicate fzn_regular_reif(array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F, var bool: b) =
  fzn_regular_set_reif(xs, Q, S, d, q0, F, b);
