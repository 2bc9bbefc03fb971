"""From a table to a problem that can be measured fairly, with a record of what was done."""
