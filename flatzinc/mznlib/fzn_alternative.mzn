include "span.mzn";

predicate arcwise_alternative(var int: s0, var int: d0, var bool: present0, array[int] of var int: s, array[int] of var int: d, array[int] of var bool: present);

predicate fzn_alternative(var opt int: span_start, var int: span_duration, array[int] of var opt int: start, array[int] of var int: duration) =
  if arcwise_are_intervals(span_start, span_duration, start, duration) then
    (occurs(span_start) \/ span_duration = 0) /\
    arcwise_alternative(deopt(span_start), span_duration, occurs(span_start), [deopt(s) | s in start], duration, [occurs(s) | s in start])
  else sum(s in start)(bool2int(occurs(s))) <= 1 /\ fzn_span(span_start, span_duration, start, duration)
  endif;
