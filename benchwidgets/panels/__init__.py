"""The pieces that widgets are built from. Private: nothing here is promised to stay.

`kit` holds the general parts. Each other folder holds the panels of one family of widgets.
"""
