include "arcwise_packing.mzn";

predicate fzn_bin_packing_capa(array[int] of int: capacity, array[int] of var int: bin, array[int] of int: weight) =
  arcwise_bins_within(capacity, bin, weight);
