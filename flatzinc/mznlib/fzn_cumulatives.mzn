include "arcwise_cumulative_opt.mzn";
include "fzn_cumulatives_decomp.mzn";

% With upper bounds and nothing negative, each machine is a cumulative of the tasks that may run on it.
predicate fzn_cumulatives(array[int] of var int: start, array[int] of var int: duration, array[int] of var int: resource, array[int] of var int: machine, array[int] of var int: bound, bool: is_upper_bound, int: min_machine) =
  if is_upper_bound /\ forall(x in array1d(resource) ++ array1d(bound))(has_bounds(x) /\ lb(x) >= 0) then
    forall(k in index_set(bound))(
      let { array[int] of int: here = [i | i in index_set(start) where k in dom(machine[i])] } in
      arcwise_cumulative_opt([start[i] | i in here], [duration[i] | i in here], [resource[i] | i in here], bound[k], [machine[i] = k | i in here]))
  else fzn_cumulatives_decomp(start, duration, resource, machine, bound, is_upper_bound)
  endif;
