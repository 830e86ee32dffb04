"""Graph-based word sense disambiguation, after Yang and Huang (2012).

`__init__.pyi` lists the public names. Each is imported on first use, so that `import wsdlib` is instant.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
