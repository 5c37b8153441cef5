"""General parts: plots, readouts, controls, layout, the theme and static export."""
