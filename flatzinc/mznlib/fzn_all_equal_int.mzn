predicate fzn_all_equal_int(array[int] of var int: x) =
  forall(i in index_set(x) where i > min(index_set(x)))(x[i - 1] = x[i]);
