"""Everything that a report says, as plain data. The JSON, the page and the tables all read it."""
