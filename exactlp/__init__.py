from proofs.lazy import exports
__getattr__ = exports(__name__, {".formats.programmes": "read write parse", ".lp.solve": "solve"})
