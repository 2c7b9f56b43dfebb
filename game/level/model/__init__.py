"""A level as frozen data: a class for each kind of table, which `registry` lists."""
