"""One module a page.

To add one, subclass `Page` or `MenuPage`, and give it a row among the places in `home.py`. A page opens another with
`visit`, and a game with `play`. It may import any page that doesn't lead back to it.
"""
