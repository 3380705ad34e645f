changesDir: .changes
kinds:
  - label: Added
    skipBody: true
sections: [[fixes, Fixes]]
projects: [{key: a, changelog: a/NEWS.md}]
