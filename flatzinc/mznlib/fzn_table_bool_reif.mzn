predicate fzn_table_bool_reif(array[int] of var bool: xs, array[int, int] of bool: tuples, var bool: b) =
  b <-> exists(row in index_set_1of2(tuples))(forall(i in index_set(xs))(xs[i] = tuples[row, i]));
