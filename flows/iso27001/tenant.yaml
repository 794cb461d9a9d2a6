# The editors of every tenant may start from a copy of this one. Remove this line if you make it your own.
example: true
