"""Where sentences end: at marks, at line breaks, and after glued headings."""
