"""The Class screen: the presenter's side of a class round."""
