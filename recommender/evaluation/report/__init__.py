"""Results as a report, and a report as a web page or in a terminal."""
