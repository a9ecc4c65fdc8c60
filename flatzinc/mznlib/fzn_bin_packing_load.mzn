include "arcwise_packing.mzn";

predicate fzn_bin_packing_load(array[int] of var int: load, array[int] of var int: bin, array[int] of int: weight) =
  arcwise_bins(load, bin, weight);
