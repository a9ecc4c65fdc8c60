predicate arcwise_span(var int: s0, var int: d0, var bool: present0, array[int] of var int: s, array[int] of var int: d, array[int] of var bool: present);

% Whether the engine can take these as intervals: their ends have bounds, and no part runs backwards.
test arcwise_are_intervals(var opt int: s0, var int: d0, array[int] of var opt int: s, array[int] of var int: d) =
  has_bounds(deopt(s0)) /\ has_bounds(d0) /\ forall(x in s)(has_bounds(deopt(x))) /\ forall(x in d)(has_bounds(x) /\ lb(x) >= 0);

predicate fzn_span(var opt int: span_start, var int: span_duration, array[int] of var opt int: start, array[int] of var int: duration) =
  (occurs(span_start) \/ span_duration = 0) /\
  if arcwise_are_intervals(span_start, span_duration, start, duration) then
    arcwise_span(deopt(span_start), span_duration, occurs(span_start), [deopt(s) | s in start], duration, [occurs(s) | s in start])
  else let {
    var int: first = deopt(span_start);
    var int: last = first + span_duration;
  } in
    forall(i in index_set(start))(occurs(start[i]) -> occurs(span_start) /\ first <= deopt(start[i]) /\ deopt(start[i]) + duration[i] <= last) /\
    (absent(span_start) \/ exists(s in start)(occurs(s) /\ deopt(s) <= first)) /\
    (absent(span_start) \/ exists(i in index_set(start))(occurs(start[i]) /\ deopt(start[i]) + duration[i] >= last))
  endif;
