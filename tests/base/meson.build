test_names = [
  'base',
]
if get_option('b_sanitize') == 'thread'
  test_names += 'races'
endif
