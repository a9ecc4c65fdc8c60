% What the forms of bin packing and of diffn share.

predicate arcwise_bin_packing(array[int] of var int: load, int: first, array[int] of var int: bin, array[int] of int: weight);
predicate arcwise_diffn(array[int] of var int: x, array[int] of var int: y, array[int] of var int: dx, array[int] of var int: dy, bool: strict);

% The standard library allows negative sizes and the propagator does not, so pairs with such are spelt out.
predicate arcwise_rectangles(array[int] of var int: x, array[int] of var int: y, array[int] of var int: dx, array[int] of var int: dy, bool: strict) =
  let {
    set of int: plain = { i | i in index_set(x) where if has_bounds(dx[i]) /\ has_bounds(dy[i]) then min(lb(dx[i]), lb(dy[i])) >= 0 else false endif };
  } in
  arcwise_diffn([x[i] | i in plain], [y[i] | i in plain], [dx[i] | i in plain], [dy[i] | i in plain], strict) /\
  forall(i in index_set(x) diff plain, j in index_set(x) where j < i \/ j in plain)(
    x[i] + dx[i] <= x[j] \/ x[j] + dx[j] <= x[i] \/ y[i] + dy[i] <= y[j] \/ y[j] + dy[j] <= y[i] \/
    if strict then false else dx[i] = 0 \/ dy[i] = 0 \/ dx[j] = 0 \/ dy[j] = 0 endif
  );

predicate arcwise_bins(array[int] of var int: load, array[int] of var int: bin, array[int] of int: weight) =
  if length(load) = 0 then length(bin) = 0
  else forall(b in bin)(b in index_set(load)) /\ arcwise_bin_packing(load, min(index_set(load)), bin, weight)
  endif;

predicate arcwise_bins_within(array[int] of int: capacity, array[int] of var int: bin, array[int] of int: weight) =
  let { int: total = sum(weight) } in
  arcwise_bins(array1d(index_set(capacity), [let { var 0..min(most, total): load } in load | most in capacity]), bin, weight);
