---
prelude: >
  Teh ``timer``
  stops.
fixes:
  - Undo #12
  - |
    See `the docs <https://example.com>`_ .
