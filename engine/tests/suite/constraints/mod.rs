mod all_different;
