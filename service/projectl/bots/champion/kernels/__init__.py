"""The compiled part of `champion`. It has a folder of its own because any change in the folder compiles it again."""
