"""A classroom trial: does a group that was taught the guide beat a group that was not?"""
