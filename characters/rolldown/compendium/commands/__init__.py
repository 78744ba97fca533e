from . import curating, deaths, importing, leads, taking

__all__ = ["curating", "deaths", "importing", "leads", "taking"]
