predicate arcwise_nvalue(array[int] of var int: xs, var int: n);

predicate fzn_nvalue(var int: n, array[int] of var int: xs) = arcwise_nvalue(xs, n);
