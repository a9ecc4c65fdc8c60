include "nosets.mzn";
include "arcwise.mzn";

% Half reification: where `r` is true, the constraint holds.
predicate int_eq_imp(var int: a, var int: b, var bool: r);
predicate int_ne_imp(var int: a, var int: b, var bool: r);
predicate int_le_imp(var int: a, var int: b, var bool: r);
predicate int_lt_imp(var int: a, var int: b, var bool: r);
predicate int_lin_eq_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate int_lin_ne_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate int_lin_le_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate set_in_imp(var int: x, set of int: S, var bool: r);
predicate bool_clause_imp(array[int] of var bool: as, array[int] of var bool: bs, var bool: r);
predicate array_bool_and_imp(array[int] of var bool: as, var bool: r);

% A Boolean that is fully tied to a comparison with a number costs nothing at all.
predicate int_eq_imp(var int: a, int: b, var bool: r) = int_eq_reif(a, b, r);
predicate int_eq_imp(int: a, var int: b, var bool: r) = int_eq_reif(a, b, r);
predicate int_ne_imp(var int: a, int: b, var bool: r) = int_ne_reif(a, b, r);
predicate int_ne_imp(int: a, var int: b, var bool: r) = int_ne_reif(a, b, r);
predicate int_le_imp(var int: a, int: b, var bool: r) = int_le_reif(a, b, r);
predicate int_le_imp(int: a, var int: b, var bool: r) = int_le_reif(a, b, r);
predicate int_lt_imp(var int: a, int: b, var bool: r) = int_lt_reif(a, b, r);
predicate int_lt_imp(int: a, var int: b, var bool: r) = int_lt_reif(a, b, r);

% Follows the search whose variable `select` picks to its end, and then picks again.
annotation priority_search(array[int] of var int: x, array[int] of ann: search, ann: select, ann: explore);
