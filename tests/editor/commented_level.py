"""A level of Crystal with comments and odd spacing, which saving must keep."""

COMMENTED = """\
# A gift.
format = 1
game = "crystal"
Title   =   'Gift'  # Not mine.

[[maps]]  # The first.
name = "One"
signs = [
    "Hello",  # By the start.
    "Bye",
]
rows = '''
#..........#
#          #
# @ ?  ? C #
############
'''

# Kept for later.
[[maps]]
name = "Two"
rows = '''
####
'''
"""
WITH_A_SHARD = "#          #", "#  $       #"
