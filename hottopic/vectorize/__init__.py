"""Terms to vectors: the features that the methods cluster."""
