include "nosets.mzn";
include "arcwise.mzn";
