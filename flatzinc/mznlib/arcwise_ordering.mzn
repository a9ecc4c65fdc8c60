% What the forms of value precedence, increasing and arg_max share.

predicate arcwise_arg_max(array[int] of var int: xs, int: first, var int: idx);
predicate arcwise_arg_min(array[int] of var int: xs, int: first, var int: idx);
predicate arcwise_increasing(array[int] of var int: xs, bool: strict);
predicate arcwise_value_precede_chain(array[int] of var int: xs, array[int] of int: order);

% Comparisons can give bounds to variables that have none, and a global constraint cannot.
predicate arcwise_in_order(array[int] of var int: xs, bool: strict) =
  if length(xs) > 2 /\ forall(x in xs)(has_bounds(x)) then arcwise_increasing(xs, strict)
  else forall(i in index_set(xs) where i - 1 in index_set(xs))(xs[i - 1] + bool2int(strict) <= xs[i])
  endif;
