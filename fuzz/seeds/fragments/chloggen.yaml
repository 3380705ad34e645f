change_type: bug_fix
component: &a tabs
note: 'It''s teh timer'
issues: [12]
subtext: |
  Of the the
  tab.
change_logs: [*a]
