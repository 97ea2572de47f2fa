"""One folder a feature: its routes, handlers, SQL and organiser's operations. app.py lists them."""
