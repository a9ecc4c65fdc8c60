predicate arcwise_cumulative_opt(array[int] of var int: s, array[int] of var int: d, array[int] of var int: r, var int: b, array[int] of var bool: present);
