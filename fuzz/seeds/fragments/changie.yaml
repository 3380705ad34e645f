kind: Fixed
body: "Stop teh \"timer\" in a caf\u00e9\n  when it  closes"
time: 2025-01-01
