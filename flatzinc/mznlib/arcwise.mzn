% The global constraints of fzn-arcwise that several files of this library call, and their helpers.
% FlatZinc arrays lose their index sets, so where indexes matter the first one is passed too.

predicate arcwise_all_different(array[int] of var int: x);
predicate arcwise_all_different_except(array[int] of var int: x, set of int: except);
predicate arcwise_circuit(array[int] of var int: x, int: first);
predicate arcwise_count(array[int] of var int: x, var int: value, var int: total);
predicate arcwise_cumulative(array[int] of var int: s, array[int] of var int: d, array[int] of var int: r, var int: b);
predicate arcwise_disjunctive(array[int] of var int: s, array[int] of var int: d);
predicate arcwise_disjunctive_strict(array[int] of var int: s, array[int] of var int: d);
predicate arcwise_forbidden_table(array[int] of var int: x, array[int] of int: cells);
predicate arcwise_global_cardinality(array[int] of var int: x, array[int] of int: values, array[int] of var int: totals);
predicate arcwise_inverse(array[int] of var int: f, int: f_first, array[int] of var int: g, int: g_first);
predicate arcwise_lex_less(array[int] of var int: x, array[int] of var int: y);
predicate arcwise_lex_lesseq(array[int] of var int: x, array[int] of var int: y);
predicate arcwise_regular(array[int] of var int: x, set of int: letters, array[int] of int: next, int: start, set of int: accepting);
predicate arcwise_table(array[int] of var int: x, array[int] of int: cells);

% How often a value occurs. It is defined everywhere, so it may stand in any context.
function var int: arcwise_occurrences(array[int] of var int: x, var int: value) :: promise_total =
  let { var 0..length(x): total :: is_defined_var;
        constraint arcwise_count(x, value, total) :: defines_var(total);
  } in total;

% Whether an automaton accepts a word, as a larger automaton that reads the word and then the verdict.
% A value outside the alphabet is read as the letter `other`, which leads to the state `rejected`.
predicate arcwise_regular_iff(array[int] of var int: word, int: states, set of int: letters, array[int, int] of int: next, int: start, set of int: accepting, var bool: verdict) =
  let {
    int: other = max(letters) + 1;
    int: no = other + 1;
    int: yes = other + 2;
    int: rejected = states + 1;
    int: done = states + 2;
  } in arcwise_regular(
    [ if has_bounds(x) /\ dom(x) subset letters then x else arcwise_letter(x, letters, other) endif | x in word ]
      ++ [no + bool2int(verdict)],
    letters union other..yes,
    [ if state = done then 0
      elseif letter >= no then (if (letter = yes) = (state in accepting) then done else 0 endif)
      elseif state = rejected \/ letter = other then rejected
      elseif next[state, letter] = 0 then rejected
      else next[state, letter]
      endif
    | state in 1..done, letter in letters union other..yes ],
    start, {done});

function var int: arcwise_letter(var int: x, set of int: letters, int: other) :: promise_total =
  let { var letters union {other}: letter;
        constraint x in letters <-> letter != other;
        constraint letter = other \/ letter = x;
  } in letter;

% A variable choice that the standard library lacks.
annotation random_order;
