"""Every screen and dialog but the one that is played on: what it shows, and what each tap on it does.

The window and the page draw the same forms. Nothing is kept between calls: a screen holds the trail of forms that it
has open, and hands it back with each tap.
"""
